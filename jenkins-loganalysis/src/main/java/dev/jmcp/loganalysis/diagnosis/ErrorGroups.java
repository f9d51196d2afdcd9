package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Role;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.Severity;
import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.scan.Signatures;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * @param groups by severity, then by first line
 * @param ungroupedLines flagged lines beyond the first 1,000 groups of their severity
 */
public record ErrorGroups(List<ErrorGroup> groups, long ungroupedLines) {
  private static final int MAX_PER_SEVERITY = 1000;
  private static final int MESSAGE_CHARS = 300;

  public boolean isCapped() {
    return ungroupedLines > 0;
  }

  static ErrorGroups of(ScannedLog log, LineSet lines, Severity lowest, ShownText shown) {
    Tally tally = new Tally(lowest);
    log.visitHits(lines, tally::add);
    List<ErrorGroup> groups = new ArrayList<>();
    for (Counted group : tally.groups.values()) {
      String message = shown.of(group.first.line(), group.first, MESSAGE_CHARS).strip();
      Rule rule = group.first.rule();
      groups.add(
          new ErrorGroup(
              group.first.signature(),
              Signatures.of(message),
              message,
              group.count,
              group.first.line(),
              group.lastLine,
              rule.category(),
              rule.severity(),
              rule.role() == Role.WRAPPER));
    }
    groups.sort(Comparator.comparing(ErrorGroup::severity));
    return new ErrorGroups(groups, tally.ungrouped);
  }

  private static final class Counted {
    final Hit first;
    long lastLine;
    long count;

    Counted(Hit first) {
      this.first = first;
    }
  }

  private static final class Tally {
    final Map<Long, Counted> groups = new LinkedHashMap<>();
    final int[] perSeverity = new int[Severity.values().length];
    final Severity lowest;
    long ungrouped;

    Tally(Severity lowest) {
      this.lowest = lowest;
    }

    @SuppressWarnings("EnumOrdinal")
    void add(Hit hit) {
      Severity severity = hit.rule().severity();
      if (!hit.rule().role().isProblem() || severity.compareTo(lowest) > 0) {
        return;
      }
      Counted group = groups.get(hit.signature());
      if (group == null && perSeverity[severity.ordinal()] == MAX_PER_SEVERITY) {
        ungrouped++;
        return;
      }
      if (group == null) {
        perSeverity[severity.ordinal()]++;
        group = new Counted(hit);
        groups.put(hit.signature(), group);
      }
      group.count++;
      group.lastLine = hit.line();
    }
  }
}
