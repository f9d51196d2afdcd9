package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Role;
import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders the flagged lines of a log by how likely each is to be the cause. */
final class Ranking {
  private static final int MAX_FINDINGS = 10;
  private static final int MAX_DISTINCT = 5000;

  private Ranking() {}

  static List<Candidate> of(ScannedLog log, Evidence evidence, Course course) {
    LineSet all = log.log().allLines().minus(evidence.excluded());
    boolean focused = !evidence.focus().isEmpty();
    LineSet step =
        (focused ? evidence.focus() : course.failedStep()).between(1, log.log().lineCount());
    Map<Long, Hit> distinct = new HashMap<>();
    for (LineSet part : List.of(step, all)) {
      log.visitHits(
          part,
          hit -> {
            if (hit.rule().role().isProblem() && distinct.size() < MAX_DISTINCT) {
              distinct.putIfAbsent(hit.signature(), hit);
            }
          });
    }
    Baseline baseline = evidence.baseline();
    Set<Long> green = baseline == null ? Set.of() : baseline.flaggedAmong(distinct.keySet());
    List<Hit> hits = new ArrayList<>(distinct.values());
    hits.sort(
        Comparator.comparingInt(
                (Hit hit) ->
                    -hit.rule().weight()
                        - (step.contains(hit.line()) ? 50 : 0)
                        + (green.contains(hit.signature()) ? 60 : 0))
            .thenComparingLong(Hit::line));
    Lines inStep = new Lines(log, step);
    Lines elsewhere = new Lines(log, all);
    List<Candidate> ranked = new ArrayList<>();
    boolean stepHasError =
        hits.stream()
            .anyMatch(
                hit -> step.contains(hit.line()) && hit.rule().weight() >= Role.ERROR.weight());
    if (focused && !step.isEmpty() && !stepHasError) {
      Line last = inStep.at(step.last());
      ranked.add(
          new Candidate(
              last, new Block(List.of(last), last), List.of(evidence.focusWhy()), 1, false, true));
    }
    for (Hit hit : hits) {
      if (ranked.size() < MAX_FINDINGS
          && ranked.stream().noneMatch(c -> c.block().covers(hit.line()))) {
        List<String> why = new ArrayList<>();
        if (step.contains(hit.line())) {
          why.add(focused ? evidence.focusWhy() : "output of the failed command");
        }
        boolean inGreen = green.contains(hit.signature());
        if (baseline != null) {
          why.add((inGreen ? "also in " : "not in ") + baseline.name());
        }
        Lines lines = step.contains(hit.line()) ? inStep : elsewhere;
        Line anchor = lines.at(hit.line());
        ranked.add(new Candidate(anchor, new Blocks(lines).around(anchor), why, 1, inGreen, false));
      }
    }
    return ranked;
  }
}
