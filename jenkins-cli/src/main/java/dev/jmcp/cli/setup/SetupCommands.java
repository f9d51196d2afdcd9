package dev.jmcp.cli.setup;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class SetupCommands {
  private SetupCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
