package dev.jmcp.cli;

import dev.jmcp.cli.command.Command;
import dev.jmcp.cli.command.Invocation;
import dev.jmcp.cli.command.Streams;
import dev.jmcp.core.Jmcp;
import dev.jmcp.core.Toolset;
import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.call.Suggestions;
import dev.jmcp.core.query.Param;
import dev.jmcp.mcp.McpServer;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code jmcp serve}. */
final class Serve {
  private static final String ALL = "all";
  private static final List<String> IDS = Arrays.stream(Toolset.values()).map(Toolset::id).toList();
  private static final Param<String> TOOLSETS =
      Param.text("toolsets", "Groups of tools, with commas: " + String.join(", ", IDS), ALL);

  private Serve() {}

  static Command command() {
    return Command.named("serve", "Run the MCP server on stdin and stdout", Serve::run)
        .with(TOOLSETS)
        .examples("serve", "serve --toolsets core,knowledge");
  }

  private static int run(Invocation invocation) {
    Set<Toolset> toolsets = toolsets(invocation.get(TOOLSETS));
    if (invocation.isInteractive()) {
      invocation
          .notes()
          .paragraph("Waiting for an MCP client; jmcp setup registers one. Ctrl-D ends.");
    }
    invocation.notes().flush();
    return serve(invocation.jmcp(), toolsets, invocation.streams());
  }

  private static int serve(Jmcp jmcp, Set<Toolset> toolsets, Streams streams) {
    try {
      new McpServer(jmcp, toolsets, Version.current()).serve(streams.in(), streams.out());
    } catch (IOException e) {
      throw new JmcpException(
          ErrorKind.LOCAL_FILE, "The MCP client's pipe failed: " + e.getMessage());
    }
    return 0;
  }

  private static Set<Toolset> toolsets(String list) {
    Set<Toolset> chosen = EnumSet.noneOf(Toolset.class);
    for (String word : list.toLowerCase(Locale.ROOT).split(",", -1)) {
      String id = word.strip();
      if (id.equals(ALL)) {
        chosen.addAll(EnumSet.allOf(Toolset.class));
      } else if (IDS.contains(id)) {
        chosen.add(Toolset.valueOf(id.toUpperCase(Locale.ROOT)));
      } else {
        throw new JmcpException(
            ErrorKind.USAGE,
            "There is no toolset '"
                + id
                + "'."
                + Suggestions.sentence(id, IDS)
                + " Toolsets: "
                + String.join(", ", IDS)
                + ".");
      }
    }
    return chosen;
  }
}
