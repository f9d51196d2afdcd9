package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.BlockShape;
import dev.jmcp.loganalysis.rules.LazyRegex;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.RuleText;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The place in the user's sources that a tool names. */
record Location(@Nullable String file, @Nullable Integer line) {
  private static final Location UNKNOWN = new Location(null, null);

  /** From the groups "file" and "line" of the rule's regex, else of its location regexes. */
  static Location of(Block block, ShownText shown) {
    Rule rule = block.anchor().rule();
    if (rule == null || rule.isUsers()) {
      return UNKNOWN;
    }
    Location own = find(rule.regex(), block.anchor(), shown);
    for (BlockShape.Pick pick :
        own.file == null ? rule.shape().locations() : List.<BlockShape.Pick>of()) {
      Line line = Blocks.pick(block.own(), pick);
      Location other = line == null ? UNKNOWN : find(pick.regex(), line, shown);
      if (other.file != null) {
        return new Location(other.file, other.line == null ? own.line : other.line);
      }
    }
    return own.file == null || isRunnersScript(own.file) ? UNKNOWN : own;
  }

  /** CI systems write a step's commands to a temporary file, which nobody can open later. */
  private static boolean isRunnersScript(String file) {
    return file.contains("@tmp/durable-")
        || file.contains("/tmp/jenkins")
        || file.contains("/_temp/");
  }

  private static Location find(LazyRegex regex, Line line, ShownText shown) {
    Matcher match = regex.find(RuleText.of(shown.of(line, RuleText.MAX_LENGTH)));
    if (match == null) {
      return UNKNOWN;
    }
    String file = regex.source().contains("(?<file>") ? match.group("file") : null;
    String number = regex.source().contains("(?<line>") ? match.group("line") : null;
    boolean fits = number != null && !number.isEmpty() && number.length() < 10;
    return new Location(file == null ? null : file.strip(), fits ? Integer.valueOf(number) : null);
  }
}
