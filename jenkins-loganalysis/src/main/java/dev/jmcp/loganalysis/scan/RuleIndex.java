package dev.jmcp.loganalysis.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.RuleSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Which rules are worth trying on a line that holds a given literal. Thread-safe. */
final class RuleIndex {
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> literals = new ArrayList<>();
  private final List<int[]> rulesByLiteral = new ArrayList<>();
  private final BitSet withoutLiteral = new BitSet();
  private final BitSet flagging = new BitSet();
  private final LiteralMatcher matcher;
  private boolean needsEveryLine;

  RuleIndex(RuleSet rules) {
    for (String literal : PipelineMarkers.LITERALS) {
      flagging.set(idOf(literal));
    }
    for (int rule = 0; rule < rules.rules().size(); rule++) {
      Rule current = rules.rules().get(rule);
      List<String> required = current.literals();
      if (required.isEmpty() || (rule < rules.userErrors().size() && hasShortOne(required))) {
        withoutLiteral.set(rule);
        needsEveryLine |= current.flags();
        continue;
      }
      for (String literal : required) {
        int id = idOf(literal);
        flagging.set(id, flagging.get(id) || current.flags());
        int[] sharing = Arrays.copyOf(rulesByLiteral.get(id), rulesByLiteral.get(id).length + 1);
        sharing[sharing.length - 1] = rule;
        rulesByLiteral.set(id, sharing);
      }
    }
    matcher = new LiteralMatcher(literals);
  }

  LiteralMatcher matcher() {
    return matcher;
  }

  int[] rulesOf(int literal) {
    return rulesByLiteral.get(literal);
  }

  /** False if the literal only belongs to rules that keep others from flagging a line. */
  boolean canFlag(int literal) {
    return flagging.get(literal);
  }

  /** Whether the user has an error pattern without a literal. */
  boolean needsEveryLine() {
    return needsEveryLine;
  }

  /** The rules to try on every line that is looked at. */
  BitSet withoutLiteral() {
    return withoutLiteral;
  }

  private int idOf(String literal) {
    // The matcher folds ASCII letters only.
    boolean ascii = literal.getBytes(UTF_8).length == literal.length();
    String key = ascii ? literal.toLowerCase(Locale.ROOT) : literal;
    Integer known = ids.putIfAbsent(key, literals.size());
    if (known != null) {
      return known;
    }
    literals.add(key);
    rulesByLiteral.add(new int[0]);
    return literals.size() - 1;
  }

  private static boolean hasShortOne(List<String> required) {
    for (String literal : required) {
      if (literal.length() < LiteralMatcher.MIN_LENGTH) {
        return true;
      }
    }
    return false;
  }
}
