package dev.jmcp.cli.kb;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class KnowledgeCommands {
  private KnowledgeCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
