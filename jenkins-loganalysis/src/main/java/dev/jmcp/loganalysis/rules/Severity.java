package dev.jmcp.loganalysis.rules;

import java.util.Locale;
import java.util.Optional;

/** How sure it is that a line reports a failure, surest first. */
public enum Severity {
  HIGH,
  MEDIUM,
  WARN,
  LOW;

  /** Reads the name in any letter case. */
  public static Optional<Severity> named(String name) {
    for (Severity severity : values()) {
      if (severity.name().equalsIgnoreCase(name.strip())) {
        return Optional.of(severity);
      }
    }
    return Optional.empty();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
