package dev.jmcp.cli.setup;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** The commands that change jmcp's own settings. */
public final class SetupCommands {
  private SetupCommands() {}

  public static List<Command> all() {
    return List.of(Setup.COMMAND);
  }
}
