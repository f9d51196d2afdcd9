package dev.jmcp.cli.jobconfig;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class JobConfigCommands {
  private JobConfigCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
