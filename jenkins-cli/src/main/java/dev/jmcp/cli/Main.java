package dev.jmcp.cli;

import dev.jmcp.cli.command.Streams;
import dev.jmcp.core.config.Environment;
import java.time.Clock;
import java.util.List;

/** Where the launchers start. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Only Streams may write to stdout: a stray line would break MCP and --json.
    System.setOut(System.err);
    System.exit(Cli.run(List.of(args), Streams.system(), Environment.system(), Clock.systemUTC()));
  }
}
