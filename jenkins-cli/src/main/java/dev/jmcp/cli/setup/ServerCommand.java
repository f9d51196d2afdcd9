package dev.jmcp.cli.setup;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a client starts this jmcp. It names java by its full path and no launcher: Windows clients
 * cannot start a .cmd, and an editor's PATH often lacks Java.
 *
 * @param args all before "serve"
 */
record ServerCommand(String java, List<String> args) {
  private static final String MAIN = "dev.jmcp.cli.Main";

  static ServerCommand ofThisProcess() {
    String program = File.separatorChar == '\\' ? "java.exe" : "java";
    List<String> args = new ArrayList<>(tuning());
    // Java would warn of a stale class archive on stdout.
    args.addAll(List.of("-Xlog:disable", "-cp", classPath(), MAIN));
    return new ServerCommand(
        Path.of(System.getProperty("java.home"), "bin", program).toString(), args);
  }

  /** Whether a client's entry runs jmcp's server, by launcher, jar or class. */
  static boolean startsJmcp(JsonNode entry) {
    List<String> words =
        Stream.concat(Stream.of(entry.path("command")), entry.path("args").valueStream())
            .map(JsonNode::asText)
            .toList();
    int serve = words.indexOf("serve");
    String program = serve > 0 ? words.get(serve - 1) : "";
    return program.equals(MAIN) || program.matches("(.*[/\\\\])?jmcp(\\.cmd|\\.jar)?");
  }

  /** The launcher's choices, but no properties: those can hold passwords. */
  private static List<String> tuning() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(arg -> arg.matches("-Xm[xs].*|-XX:([+-]|Tiered|SharedArchiveFile).*"))
        .toList();
  }

  private static String classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().normalize().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
