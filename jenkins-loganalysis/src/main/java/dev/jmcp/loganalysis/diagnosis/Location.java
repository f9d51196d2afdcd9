package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.LazyRegex;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.RuleText;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The place in the user's sources that a tool names. */
record Location(@Nullable String file, @Nullable Integer line) {
  static final Location UNKNOWN = new Location(null, null);

  /** From the groups "file" and "line" of the rule's regex, else of its location regex. */
  static Location of(Rule rule, String anchor, List<String> block) {
    Location location = find(rule.regex(), anchor);
    LazyRegex elsewhere = rule.shape().location();
    for (int i = 0; location.file == null && elsewhere != null && i < block.size(); i++) {
      location = find(elsewhere, block.get(rule.shape().lastLocation() ? block.size() - 1 - i : i));
    }
    return location;
  }

  private static Location find(LazyRegex regex, String text) {
    Matcher match = regex.source().contains("(?<file>") ? regex.find(RuleText.of(text)) : null;
    if (match == null || match.group("file") == null) {
      return UNKNOWN;
    }
    String line = regex.source().contains("(?<line>") ? match.group("line") : null;
    boolean fits = line != null && line.length() < 10;
    return new Location(match.group("file").strip(), fits ? Integer.valueOf(line) : null);
  }
}
