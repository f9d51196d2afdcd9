package dev.jmcp.cli.setup;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The MCP clients that setup knows, and where each looks for servers in a project. */
enum Client {
  VSCODE(".vscode/mcp.json", "servers"),
  CLAUDE(".mcp.json", "mcpServers"),
  OTHER(null, "mcpServers");

  private final @Nullable String file;
  private final String serversKey;

  Client(@Nullable String file, String serversKey) {
    this.file = file;
    this.serversKey = serversKey;
  }

  static Client named(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "vscode", "copilot" -> VSCODE;
      case "claude", "claude-code" -> CLAUDE;
      case "other" -> OTHER;
      default ->
          throw new JmcpException(
              ErrorKind.USAGE,
              "There is no client '" + word + "'. Use vscode, claude, or other to print a config.");
    };
  }

  /** Null if the config is only printed. */
  @Nullable String file() {
    return file;
  }

  String serversKey() {
    return serversKey;
  }
}
