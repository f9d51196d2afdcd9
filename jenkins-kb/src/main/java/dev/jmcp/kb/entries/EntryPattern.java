package dev.jmcp.kb.entries;

import dev.jmcp.loganalysis.masking.Masker;
import dev.jmcp.loganalysis.patterns.BoundedMatcher;
import dev.jmcp.loganalysis.patterns.SlowPatternException;
import dev.jmcp.loganalysis.patterns.UserPattern;
import java.util.List;

/** A regex of an entry, and the line of the file that it starts on. */
public record EntryPattern(UserPattern regex, int line) {
  private static final List<String> UNRELATED_LINES =
      List.of("Started by user admin", "+ make -j4 check", "Finished: SUCCESS");

  /** Compiles with the flags of all knowledge patterns. */
  public static UserPattern compile(String source) {
    return UserPattern.compile(source, UserPattern.Flag.IGNORE_CASE, UserPattern.Flag.MULTILINE);
  }

  public static boolean matchesEverything(UserPattern regex) {
    List<String> literals = regex.requiredLiterals();
    if (!literals.isEmpty() && literals.stream().allMatch(literal -> literal.length() > 1)) {
      return false;
    }
    BoundedMatcher matcher = regex.matcher();
    try {
      return matcher.find("") || UNRELATED_LINES.stream().allMatch(matcher::find);
    } catch (SlowPatternException e) {
      // It is named as slow when it runs.
      return false;
    }
  }

  /** Whether the regex spells out a secret, as opposed to matching any value in its place. */
  public static boolean holdsSecret(UserPattern regex, Masker masker) {
    String outline = "in " + regex.outline();
    return !masker.mask(outline).equals(Masker.NONE.mask(outline));
  }
}
