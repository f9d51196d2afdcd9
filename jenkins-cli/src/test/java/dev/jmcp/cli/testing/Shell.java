package dev.jmcp.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jmcp.cli.Cli;
import dev.jmcp.cli.command.Streams;
import dev.jmcp.core.config.Environment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs the jmcp command in process. Its streams are pipes unless {@link #terminal} is called. */
public final class Shell {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\\\(.)");
  private static final Pattern WORD = Pattern.compile("(?:" + QUOTED + "|\\S)+");

  private final Path home;
  private final Map<String, String> variables = new HashMap<>();
  private Path workingDir;
  private Clock clock = Clock.systemUTC();
  private byte[] stdin = {};
  private int columns;

  /** What a command did. */
  public record Run(int exitCode, String out, String err) {
    /** Asserts the exit code 0. */
    public Run succeeded() {
      assertThat(exitCode).as(this::toString).isZero();
      return this;
    }

    public JsonNode json() {
      try {
        return JSON.readTree(out);
      } catch (JsonProcessingException e) {
        throw new AssertionError("Not JSON: " + this, e);
      }
    }
  }

  private Shell(Path home) {
    this.home = home;
    this.workingDir = home;
  }

  /** With {@code home} as the user's home and working folder, and only the demo instance. */
  public static Shell in(Path home) {
    return new Shell(home);
  }

  /** With {@code jenkins} as the instance prod, read as reader, auditor or admin. */
  public static Shell in(Path home, RecordedJenkins jenkins, String user) {
    return in(home).with(jenkins.configure(home, user));
  }

  /** Splits a command line as a POSIX shell does, as far as quotes and backslashes go. */
  public static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2$3"))
        .toList();
  }

  public Shell with(Map<String, String> more) {
    variables.putAll(more);
    return this;
  }

  public Shell with(String name, String value) {
    return with(Map.of(name, value));
  }

  public Shell workingDir(Path folder) {
    workingDir = folder;
    return this;
  }

  public Shell clock(Clock other) {
    clock = other;
    return this;
  }

  public Shell stdin(String text) {
    stdin = text.getBytes(UTF_8);
    return this;
  }

  /** All three streams are a terminal of this width. Set NO_COLOR for plain text. */
  public Shell terminal(int width) {
    columns = width;
    return this;
  }

  public Environment environment() {
    return new Environment(variables, workingDir, home);
  }

  public Run run(String... args) {
    return run(List.of(args));
  }

  public Run run(List<String> args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Set<Streams.Name> terminals = columns > 0 ? EnumSet.allOf(Streams.Name.class) : Set.of();
    Streams streams = new Streams(new ByteArrayInputStream(stdin), out, err, terminals, columns);
    int exitCode = Cli.run(args, streams, environment(), clock);
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The stdout of a command that must succeed. */
  public String text(String... args) {
    return run(args).succeeded().out();
  }

  /** The answer of a command that must succeed, to which {@code --json} is added. */
  public JsonNode json(String... args) {
    List<String> all = new ArrayList<>(List.of(args));
    all.add(0, "--json");
    return run(all).succeeded().json();
  }
}
