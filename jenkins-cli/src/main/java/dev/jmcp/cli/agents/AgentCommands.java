package dev.jmcp.cli.agents;

import dev.jmcp.cli.command.Command;
import java.util.List;

/** This subject's commands. */
public final class AgentCommands {
  private AgentCommands() {}

  public static List<Command> all() {
    return List.of();
  }
}
