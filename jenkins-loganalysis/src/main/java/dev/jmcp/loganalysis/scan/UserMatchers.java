package dev.jmcp.loganalysis.scan;

import dev.jmcp.loganalysis.patterns.BoundedMatcher;
import dev.jmcp.loganalysis.patterns.SlowPatternException;
import dev.jmcp.loganalysis.patterns.UserPattern;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a list of the user's regexes on one thread. One that is too slow is reported and dropped.
 */
final class UserMatchers {
  private final List<UserPattern> patterns;
  private final @Nullable BoundedMatcher[] matchers;
  private final BitSet stopped = new BitSet();
  private final Set<String> warnings;

  UserMatchers(List<UserPattern> patterns, Set<String> warnings) {
    this.patterns = patterns;
    this.matchers = new BoundedMatcher[patterns.size()];
    this.warnings = warnings;
  }

  int size() {
    return matchers.length;
  }

  boolean anyIsIn(String line) {
    for (int i = 0; i < matchers.length; i++) {
      if (isIn(i, line)) {
        return true;
      }
    }
    return false;
  }

  boolean isIn(int pattern, String line) {
    BoundedMatcher matcher = matchers[pattern];
    if (matcher == null) {
      matcher = patterns.get(pattern).matcher();
      matchers[pattern] = matcher;
    }
    try {
      return !stopped.get(pattern) && matcher.find(line);
    } catch (SlowPatternException e) {
      stopped.set(pattern);
      warnings.add("log_analysis: " + e.getMessage());
      return false;
    }
  }
}
