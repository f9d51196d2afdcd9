package dev.jmcp.cli.instances;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class InstanceCommands {
  private InstanceCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
