package dev.jmcp.core.config;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A user's folder, and a project beside it that is the working folder. */
record Homes(Path root) {
  static final String PROD = "instances:\n  prod:\n    url: https://ci.example.com\n";

  Path project() {
    return root.resolve("project");
  }

  Homes yaml(String text) {
    return write("project/config/jenkins_instances.yaml", text);
  }

  Homes env(String text) {
    return write("project/config/.env", text);
  }

  Homes write(String file, String text) {
    try {
      Files.createDirectories(root.resolve(file).getParent());
      Files.writeString(root.resolve(file), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With the project named as the home. */
  Config chosen(String... namesAndValues) {
    Map<String, String> variables = pairs(namesAndValues);
    variables.put("JENKINS_MCP_HOME", project().toString());
    return load(variables);
  }

  Config found(String... namesAndValues) {
    return load(pairs(namesAndValues));
  }

  private Config load(Map<String, String> variables) {
    return Config.load(new Environment(variables, project().resolve("src"), root.resolve("user")));
  }

  private static Map<String, String> pairs(String... namesAndValues) {
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      variables.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return variables;
  }
}
