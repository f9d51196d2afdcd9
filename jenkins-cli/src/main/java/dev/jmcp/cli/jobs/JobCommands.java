package dev.jmcp.cli.jobs;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class JobCommands {
  private JobCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
