package dev.jmcp.cli.metrics;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class MetricsCommands {
  private MetricsCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
