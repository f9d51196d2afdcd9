package dev.jmcp.loganalysis.rules;

import java.util.Locale;

/** How sure it is that a line reports a failure, surest first. */
public enum Severity {
  HIGH,
  MEDIUM,
  WARN,
  LOW;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
