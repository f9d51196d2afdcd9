package dev.jmcp.core.config;

import java.util.Comparator;
import java.util.List;

final class Names {
  private Names() {}

  static String nearest(String typed, List<String> known) {
    return known.stream()
        .max(Comparator.comparingLong(k -> k.chars().filter(c -> typed.indexOf(c) >= 0).count()))
        .orElseThrow();
  }
}
