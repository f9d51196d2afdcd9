package dev.jmcp.cli.instances;

import dev.jmcp.cli.command.Command;
import dev.jmcp.core.instances.ListInstances;
import java.util.List;

/** This subject's commands. */
public final class InstanceCommands {
  private InstanceCommands() {}

  public static List<Command> all() {
    return List.of(
        Command.of(ListInstances.QUERY, InstancesView::show)
            .examples("instances", "instances --check"));
  }
}
