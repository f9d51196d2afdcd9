package dev.jmcp.loganalysis.scan;

import dev.jmcp.loganalysis.rules.Mark;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.RuleSet;
import dev.jmcp.loganalysis.rules.RuleText;
import dev.jmcp.loganalysis.text.LogChunk;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Finds the first rule that matches each line of a chunk. For one thread. */
final class LineClassifier implements LiteralMatcher.Listener {
  static final int NO_RULE = -1;

  /** Told of the lines that hold a literal, in order. */
  interface Receiver {
    void line(int index, String line, int rule, RuleText matched);
  }

  private final List<Rule> rules;
  private final RuleIndex index;
  private final UserMatchers userErrors;
  private final UserMatchers userIgnores;
  private final @Nullable Matcher[] matchers;
  private final BitSet candidates = new BitSet();
  private final LogChunk chunk;
  private final Receiver receiver;
  private int line;
  private boolean hasLiteral;

  LineClassifier(
      RuleSet rules, RuleIndex index, Set<String> warnings, LogChunk chunk, Receiver receiver) {
    this.rules = rules.rules();
    this.index = index;
    this.userErrors = new UserMatchers(rules.userErrors(), warnings);
    this.userIgnores = new UserMatchers(rules.userIgnores(), warnings);
    this.matchers = new Matcher[this.rules.size()];
    this.chunk = chunk;
    this.receiver = receiver;
  }

  /** Classifies what the chunk holds now. */
  void classify() {
    line = 0;
    index.matcher().find(chunk, this);
    moveTo(chunk.lineCount());
  }

  @Override
  public void found(int literal, int offset) {
    if (offset > chunk.lineEnd(line)) {
      moveTo(chunk.lineAt(offset));
    }
    hasLiteral = true;
    for (int rule : index.rulesOf(literal)) {
      candidates.set(rule);
    }
  }

  private void moveTo(int next) {
    boolean everyLine = !index.withoutLiteral().isEmpty();
    for (; line < next && (hasLiteral || everyLine); line++) {
      candidates.or(index.withoutLiteral());
      classifyLine(chunk.text(line));
      candidates.clear();
      hasLiteral = false;
    }
    line = next;
  }

  private void classifyLine(String text) {
    RuleText best = RuleText.of(text);
    int found = firstMatch(text, best);
    boolean ignored =
        found != NO_RULE && rules.get(found).mark() == Mark.NONE && userIgnores.anyIsIn(text);
    receiver.line(line, text, ignored ? NO_RULE : found, best);
  }

  private int firstMatch(String whole, RuleText text) {
    for (int rule = candidates.nextSetBit(0); rule >= 0; rule = candidates.nextSetBit(rule + 1)) {
      if (rule < userErrors.size() ? userErrors.isIn(rule, whole) : matches(rule, text)) {
        return rule;
      }
    }
    return NO_RULE;
  }

  private boolean matches(int rule, RuleText text) {
    Matcher matcher = matchers[rule];
    if (matcher == null) {
      matcher = rules.get(rule).regex().pattern().matcher("");
      matchers[rule] = matcher;
    }
    return matcher.reset(text.bare()).find()
        || (text.hasPrefix() && matcher.reset(text.whole()).find());
  }
}
