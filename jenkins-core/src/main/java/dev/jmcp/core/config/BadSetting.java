package dev.jmcp.core.config;

import java.util.List;
import java.util.function.Supplier;

/** A setting that cannot be used. It is reported, and the other settings still apply. */
final class BadSetting extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadSetting(String message) {
    super(message, null, false, false);
  }

  /** What {@code reader} gives, or {@code fallback} once its fault is added to {@code errors}. */
  static <T> T orElse(Supplier<T> reader, T fallback, List<String> errors) {
    try {
      return reader.get();
    } catch (BadSetting e) {
      errors.add(e.text());
      return fallback;
    }
  }

  String text() {
    return String.valueOf(getMessage());
  }
}
