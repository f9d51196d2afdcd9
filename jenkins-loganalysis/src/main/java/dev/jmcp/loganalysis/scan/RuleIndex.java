package dev.jmcp.loganalysis.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  private final LiteralMatcher matcher;

  RuleIndex(RuleSet rules) {
    for (String literal : PipelineMarkers.LITERALS) {
      idOf(literal);
    }
    for (int rule = 0; rule < rules.rules().size(); rule++) {
      List<String> required = rules.rules().get(rule).literals();
      if (rule < rules.userErrors().size() && !canBeFound(required)) {
        withoutLiteral.set(rule);
        continue;
      }
      for (String literal : required) {
        int id = idOf(literal);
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

  /** The user's rules that must be tried on every line. */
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

  private static boolean canBeFound(List<String> required) {
    for (String literal : required) {
      if (literal.length() < LiteralMatcher.MIN_LENGTH) {
        return false;
      }
    }
    return !required.isEmpty();
  }
}
