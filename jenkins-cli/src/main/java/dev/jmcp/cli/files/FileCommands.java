package dev.jmcp.cli.files;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class FileCommands {
  private FileCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
