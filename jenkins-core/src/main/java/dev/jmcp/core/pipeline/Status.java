package dev.jmcp.core.pipeline;

import org.jspecify.annotations.Nullable;

/** How a step or stage ended. */
public enum Status {
  SUCCESS,
  UNSTABLE,
  FAILURE,
  ABORTED,
  SKIPPED,
  RUNNING,
  /** A console log alone does not say how a step ended. */
  UNKNOWN;

  static Status ofColor(@Nullable String color) {
    if (color == null) {
      return UNKNOWN;
    }
    return switch (color) {
      case "blue" -> SUCCESS;
      case "yellow" -> UNSTABLE;
      case "red" -> FAILURE;
      case "aborted", "notbuilt", "nobuilt" -> ABORTED;
      default -> color.endsWith("_anime") ? RUNNING : UNKNOWN;
    };
  }

  public boolean isBad() {
    return this == UNSTABLE || this == FAILURE || this == ABORTED;
  }
}
