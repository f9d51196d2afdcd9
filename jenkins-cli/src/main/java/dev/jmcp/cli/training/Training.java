package dev.jmcp.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jmcp.cli.Cli;
import dev.jmcp.cli.Commands;
import dev.jmcp.cli.Main;
import dev.jmcp.cli.command.Command;
import dev.jmcp.cli.command.Streams;
import dev.jmcp.core.config.Environment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/**
 * Does what users do, against the recordings on a loopback port, so that the launcher can archive
 * the classes that were loaded. It reads no user's settings and writes only to its working folder.
 */
public final class Training {
  private static final String LOG =
      """
      2027-01-01T00:00:00.0000000Z ##[group]Run make
      main.c:1:1: error: expected a declaration
      make: *** [Makefile:2: all] Error 1
      """;

  private static final String MCP_SESSION =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/list"}
      {"jsonrpc":"2.0","id":3,"method":"prompts/list"}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"get_build_summary","arguments":{"job":"shop/api/6"}}}
      """;

  private final Path home;

  private Training(Path home) {
    this.home = home;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    var unused = List.of(Main.class, Streams.system(), Environment.system());
    Training training = new Training(Files.createDirectory(Path.of("home").toAbsolutePath()));
    training.overHttp();
    try {
      training.overHttps();
    } catch (IOException | GeneralSecurityException e) {
      System.err.println("No training with TLS: " + e);
    }
  }

  private void overHttp() throws IOException {
    try (LoopbackJenkins jenkins = new LoopbackJenkins(null)) {
      configure(jenkins, "timeout: 10");
      Files.writeString(home.resolve("build.log"), LOG);
      type("summary ci shop/api/6", "");
      type("summary ci shop/api/6 --json", "");
      type("summary " + jenkins.url() + "job/shop/job/release/", "");
      type("summary ci shop/missing", "");
      type("analyze - --good build.log", LOG);
      type("analyze build.log", "");
      type("serve", MCP_SESSION);
      type("summary --help", "");
      type("--help", "");
      Commands.all().forEach(this::typeExample);
    }
  }

  private void overHttps() throws IOException, GeneralSecurityException, InterruptedException {
    ThrowawayCertificate certificate = ThrowawayCertificate.in(home);
    try (LoopbackJenkins jenkins = new LoopbackJenkins(certificate.server())) {
      configure(jenkins, "ca_bundle: ../" + certificate.pem().getFileName());
      type("summary ci shop/api/3", "");
    }
  }

  private void configure(LoopbackJenkins jenkins, String setting) throws IOException {
    Path config = Files.createDirectories(home.resolve("config"));
    Files.writeString(
        config.resolve("jenkins_instances.yaml"),
        "default: ci\ninstances:\n  ci:\n    url: " + jenkins.url() + "\n    " + setting + "\n");
    Files.writeString(
        config.resolve(".env"), "JENKINS_CI_USER=reader\nJENKINS_CI_TOKEN=reader-token\n");
  }

  /** The first example of each command that reads the demo covers its query and its view. */
  private void typeExample(Command command) {
    if (command.query() != null && !command.query().writesLocally()) {
      command.examples().stream()
          .filter(example -> example.matches("[\\w ./-]+ demo\\b[\\w ./-]*"))
          .filter(example -> !example.matches("wait .*|.*--(follow|web|out).*"))
          .findFirst()
          .ifPresent(example -> type(example, ""));
    }
  }

  private void type(String line, String stdin) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Streams streams =
        new Streams(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            nowhere,
            nowhere,
            EnumSet.of(Streams.Name.OUT),
            80);
    Environment environment =
        new Environment(Map.of("JENKINS_MCP_HOME", home.toString()), home, home);
    int exitCode = Cli.run(List.of(line.split(" ", -1)), streams, environment, Clock.systemUTC());
    System.err.println(exitCode + " " + line);
  }
}
