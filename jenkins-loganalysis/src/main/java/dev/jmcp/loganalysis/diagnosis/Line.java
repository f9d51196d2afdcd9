package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Mark;
import dev.jmcp.loganalysis.rules.Role;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.RuleText;
import org.jspecify.annotations.Nullable;

/** An unmasked line with the rule that flags or marks it. */
record Line(long number, RuleText text, @Nullable Rule rule) {
  boolean isBlank() {
    return text.bare().isBlank();
  }

  /** Whether the CI runner printed it, between the outputs of two commands. */
  boolean isMark() {
    return rule != null && rule.mark() != Mark.NONE;
  }

  boolean is(Role role) {
    return rule != null && rule.role() == role;
  }

  int weight() {
    return rule == null ? 0 : rule.weight();
  }

  int indent() {
    String bare = text.bare();
    int width = 0;
    for (int i = 0; i < bare.length() && bare.charAt(i) <= ' '; i++) {
      width += bare.charAt(i) == '\t' ? 8 : 1;
    }
    return width;
  }
}
