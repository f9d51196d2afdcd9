package dev.jmcp.cli.history;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class HistoryCommands {
  private HistoryCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
