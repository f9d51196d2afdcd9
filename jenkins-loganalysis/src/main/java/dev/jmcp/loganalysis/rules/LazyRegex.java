package dev.jmcp.loganalysis.rules;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regex of a rule file. It is compiled on first use, since a log needs few of them. */
public final class LazyRegex {
  private final String source;
  private volatile @Nullable Pattern compiled;

  LazyRegex(String source) {
    this.source = source;
  }

  public String source() {
    return source;
  }

  public Pattern pattern() {
    Pattern pattern = compiled;
    if (pattern == null) {
      pattern = Pattern.compile(source);
      compiled = pattern;
    }
    return pattern;
  }

  public boolean isIn(RuleText text) {
    return find(text) != null;
  }

  /** The first match in the line without its prefix, else in the whole line. */
  public @Nullable Matcher find(RuleText text) {
    Matcher matcher = pattern().matcher(text.bare());
    boolean found = matcher.find() || (text.hasPrefix() && matcher.reset(text.whole()).find());
    return found ? matcher : null;
  }
}
