package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Mark;
import dev.jmcp.loganalysis.rules.Role;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** Scores the hits of one zone, and then the blocks around the best of them. */
final class ZoneRanking {
  private static final int MAX_BLOCKS = 100;
  private static final int MAX_LINES = 4000;
  private static final int HARMLESS_DROP = 12;

  private final Zone zone;
  private final List<Hit> hits;
  private final Green green;
  private final TreeSet<Long> wrappers = new TreeSet<>();
  private final Map<String, Long> lastLineOfRule = new HashMap<>();
  private final TreeSet<Long> passes = new TreeSet<>();
  private long firstCause;

  ZoneRanking(Zone zone, List<Hit> hits, Green green) {
    this.zone = zone;
    this.hits = hits;
    this.green = green;
    for (Hit hit : hits) {
      if (hit.rule().mark() == Mark.TOOL_PASSED) {
        passes.add(hit.line());
      } else if (!isKnownFromGreen(hit)) {
        note(hit);
      }
    }
  }

  private void note(Hit hit) {
    Rule rule = hit.rule();
    if (rule.role() == Role.WRAPPER) {
      wrappers.add(hit.line());
    } else if (rule.role() == Role.CAUSE) {
      lastLineOfRule.put(rule.name(), hit.line());
      if (firstCause == 0 && rule.weight() > Role.FAILURE.weight()) {
        firstCause = hit.line();
      }
    }
  }

  /** About {@code count} blocks, in no order. */
  List<Candidate> candidates(int count) {
    Runs runs = new Runs(zone.lines(), green);
    List<Candidate> candidates = new ArrayList<>();
    int wanted = count;
    int linesLeft = MAX_LINES;
    for (Scored next : byScoreOfTheLineAlone()) {
      if (candidates.size() >= Math.min(wanted, MAX_BLOCKS) || linesLeft <= 0) {
        break;
      }
      if (!Candidate.anyCovers(candidates, next.hit.line())) {
        Candidate candidate = scored(runs.around(zone.lines().at(next.hit.line())), next.hit);
        candidates.add(candidate);
        linesLeft -= candidate.block().lines().size();
        // A block that turns out to be harmless must not keep others from being looked at.
        wanted += candidate.score() < next.score - HARMLESS_DROP ? 1 : 0;
      }
    }
    candidates.removeIf(each -> zone.lines().isIgnored(each.block().message()));
    return candidates;
  }

  private record Scored(Hit hit, double score) {}

  private List<Scored> byScoreOfTheLineAlone() {
    List<Scored> scored = new ArrayList<>();
    for (Hit hit : hits) {
      if (hit.rule().role().isProblem()) {
        int weight = hit.rule().weight() + (isKnownFromGreen(hit) ? Weights.IN_GREEN : 0);
        scored.add(new Scored(hit, weight + placement(hit, hit.line())));
      }
    }
    scored.sort((a, b) -> Double.compare(b.score, a.score));
    return scored;
  }

  private Candidate scored(Block block, Hit start) {
    Hit anchor = Objects.requireNonNullElse(block.anchor().hit(), start);
    boolean inGreen = green.has(block);
    double score =
        block.weight()
            + placement(anchor, block.last().number())
            + (block.isWrapper() ? Weights.WRAPPER : 0)
            + (isMuted(anchor) ? Weights.MUTED : 0)
            + (inGreen ? Weights.IN_GREEN : 0);
    return new Candidate(zone, block, score, inGreen, false);
  }

  /** What was printed last: in the zone, and before a tool first said that something failed. */
  List<Candidate> lastOutputs() {
    List<Candidate> candidates = new ArrayList<>();
    addLastOutput(candidates, zone.lines().scope().last(), Weights.LAST_OUTPUT);
    if (!wrappers.isEmpty()) {
      addLastOutput(candidates, wrappers.first(), Weights.BEFORE_WRAPPER);
    }
    return candidates;
  }

  private void addLastOutput(List<Candidate> candidates, long end, int weight) {
    Block block = LastOutput.upTo(zone.lines(), end, green);
    if (block != null) {
      // Test runners end on tests that passed, and what a green build also ends on says little.
      boolean harmless =
          zone.lines().hasRole(block.message(), Role.PASSED) || green.has(block.message());
      candidates.add(
          new Candidate(
              zone,
              block,
              weight + zone.weight() + (harmless ? Weights.HARMLESS_END : 0),
              false,
              true));
    }
  }

  /** Whether the hit lies in a block of quoted text, such as what a test logged or a diff. */
  private boolean isMuted(Hit hit) {
    Line muting = zone.lines().mutingLineAbove(hit.line());
    return muting != null && Blocks.around(zone.lines(), muting).covers(hit.line());
  }

  /** A line such as "Traceback" is the same for all errors: only its block's message can tell. */
  private boolean isKnownFromGreen(Hit hit) {
    return hit.rule().shape().messages().isEmpty() && green.has(hit);
  }

  private double placement(Hit hit, long end) {
    Rule rule = hit.rule();
    boolean verdict = rule.role() == Role.CAUSE;
    // All reports of one tool count as near as its last, so that the first of them leads.
    long from = verdict ? lastLineOfRule.getOrDefault(rule.name(), end) : end;
    return zone.weight()
        + Weights.distance(linesToFailure(from), verdict)
        + (hit.line() == firstCause ? Weights.FIRST_CAUSE : 0)
        + (hit.annotated() && rule.role() != Role.WRAPPER ? Weights.ANNOTATED : 0)
        + (isFollowedBySuccess(end) ? Weights.THEN_PASSED : 0);
  }

  private boolean isFollowedBySuccess(long line) {
    Long pass = passes.higher(line);
    Long wrapper = wrappers.higher(line);
    return pass != null && (wrapper == null || pass < wrapper);
  }

  /** How many lines later the zone ends, or a tool says that something failed. */
  private long linesToFailure(long line) {
    LineSet scope = zone.lines().scope();
    long position = scope.countUpTo(line);
    long toEnd = scope.size() - position;
    Long wrapper = wrappers.higher(line);
    return wrapper == null
        ? toEnd
        : Math.min(toEnd, scope.countUpTo(wrapper) - position + Weights.WRAPPER_LINES);
  }
}
