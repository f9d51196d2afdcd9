package dev.jmcp.kb.lint;

import dev.jmcp.loganalysis.patterns.BoundedMatcher;
import dev.jmcp.loganalysis.patterns.SlowPatternException;
import dev.jmcp.loganalysis.patterns.UserPattern;
import java.util.ArrayList;
import java.util.List;

/** Tries a regex on short lines that nearly match it, where a bad one takes its longest. */
final class Backtracking {
  private static final int LINE_LENGTH = 80;
  private static final List<String> FILLERS = List.of("a", "0", " ", "a ", "a/", "a.");

  private Backtracking() {}

  static boolean explodes(UserPattern regex) {
    if (regex.hasNestedRepeat()) {
      return true;
    }
    List<String> literals = regex.requiredClauses().stream().map(clause -> clause.get(0)).toList();
    List<String> fillers = new ArrayList<>(FILLERS);
    fillers.addAll(literals);
    String start = literals.isEmpty() ? "" : literals.get(0);
    try {
      for (String filler : fillers) {
        BoundedMatcher matcher = regex.matcher();
        matcher.find(start + filler.repeat(1 + LINE_LENGTH / filler.length()) + "\0");
        if (matcher.hasStruggled()) {
          return true;
        }
      }
      return false;
    } catch (SlowPatternException e) {
      return true;
    }
  }
}
