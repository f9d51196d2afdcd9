package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.RuleText;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.text.LineCursor;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks up and down a part of a log, as if the other lines were not there. For one thread. */
final class Lines {
  private static final int MAX_REMEMBERED = 4000;

  private final ScannedLog log;
  private final LineSet scope;
  private final LineCursor cursor;
  private final Map<Long, Line> remembered = new HashMap<>();

  Lines(ScannedLog log, LineSet scope) {
    this.log = log;
    this.scope = scope;
    this.cursor = new LineCursor(log.log());
  }

  LineSet scope() {
    return scope;
  }

  Line at(long number) {
    Line line = remembered.get(number);
    if (line == null) {
      if (remembered.size() == MAX_REMEMBERED) {
        remembered.clear();
      }
      Rule rule = log.ruleAt(number);
      line = new Line(number, RuleText.of(cursor.read(number)), rule);
      remembered.put(number, line);
    }
    return line;
  }

  @Nullable Line below(Line line) {
    long number = scope.after(line.number());
    return number == 0 ? null : at(number);
  }

  @Nullable Line above(Line line) {
    long number = scope.before(line.number());
    return number == 0 ? null : at(number);
  }
}
