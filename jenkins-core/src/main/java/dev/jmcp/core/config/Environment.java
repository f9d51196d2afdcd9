package dev.jmcp.core.config;

import java.nio.file.Path;
import java.util.Map;

/** What the process was started with. Nothing else reads it, so tests can pass their own. */
public record Environment(Map<String, String> variables, Path workingDir, Path userHome) {
  public Environment {
    variables = Map.copyOf(variables);
    workingDir = workingDir.toAbsolutePath().normalize();
  }

  public static Environment system() {
    Map<String, String> variables = System.getenv();
    // Java's user.home ignores HOME, which containers and sandboxes set.
    String home = variables.getOrDefault("HOME", "");
    boolean usable = !home.isEmpty() && Path.of(home).isAbsolute();
    return new Environment(
        variables, Path.of(""), Path.of(usable ? home : System.getProperty("user.home")));
  }

  @Override
  public String toString() {
    return "Environment[" + workingDir + "]";
  }
}
