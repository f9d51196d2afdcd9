package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Role;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.Severity;
import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.scan.Signatures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the flagged lines of a log by signature. */
final class Grouping {
  private static final int MAX_PER_SEVERITY = 1000;
  private static final int MAX_BLOCKS = 2000;
  private static final int MESSAGE_CHARS = 300;

  private final Lines lines;
  private final Severity lowest;
  private final Map<Long, Counted> groups = new LinkedHashMap<>();
  private final Map<Severity, Integer> perSeverity = new EnumMap<>(Severity.class);
  private long ungrouped;
  private int blocks;
  private long countedMessage;

  private static final class Counted {
    final Rule rule;
    final long firstLine;
    final @Nullable Hit hit;
    long lastLine;
    long count;

    Counted(Rule rule, long firstLine, @Nullable Hit hit) {
      this.rule = rule;
      this.firstLine = firstLine;
      this.hit = hit;
    }
  }

  private Grouping(Lines lines, Severity lowest) {
    this.lines = lines;
    this.lowest = lowest;
  }

  static Grouping of(ScannedLog log, Lines lines, Severity lowest) {
    Grouping grouping = new Grouping(lines, lowest);
    log.visitHits(lines.scope(), grouping::add);
    return grouping;
  }

  Set<Long> keys() {
    return groups.keySet();
  }

  ErrorGroups describe(ShownText shown) {
    List<ErrorGroup> described = new ArrayList<>();
    groups.forEach(
        (key, group) -> {
          String message = shown.of(group.firstLine, group.hit, MESSAGE_CHARS).strip();
          Rule rule = group.rule;
          described.add(
              new ErrorGroup(
                  key,
                  Signatures.of(message),
                  message,
                  group.count,
                  group.firstLine,
                  group.lastLine,
                  rule.category(),
                  rule.severity(),
                  rule.role() == Role.WRAPPER));
        });
    described.sort(Comparator.comparing(ErrorGroup::severity));
    return new ErrorGroups(described, ungrouped);
  }

  private void add(Hit hit) {
    Rule rule = hit.rule();
    if (!rule.role().isProblem()
        || rule.severity().compareTo(lowest) > 0
        || hit.line() == countedMessage) {
      return;
    }
    if (rule.shape().messages().isEmpty() || blocks++ >= MAX_BLOCKS) {
      count(rule, hit.line(), hit, hit.signature());
      return;
    }
    // A heading such as "Traceback" is the same for all errors, so its block's message stands in.
    Line message = Blocks.around(lines, lines.at(hit.line())).message();
    if (message.number() != countedMessage) {
      countedMessage = message.number();
      count(rule, message.number(), message.hit(), message.signature());
    }
  }

  private void count(Rule rule, long line, @Nullable Hit hit, long signature) {
    Counted group = groups.get(signature);
    if (group == null) {
      if (perSeverity.getOrDefault(rule.severity(), 0) == MAX_PER_SEVERITY) {
        ungrouped++;
        return;
      }
      perSeverity.merge(rule.severity(), 1, Integer::sum);
      group = new Counted(rule, line, hit);
      groups.put(signature, group);
    }
    group.count += line == group.lastLine ? 0 : 1;
    group.lastLine = line;
  }
}
