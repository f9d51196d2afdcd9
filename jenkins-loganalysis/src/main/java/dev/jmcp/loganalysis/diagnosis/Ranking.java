package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Severity;
import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.scan.ScannedLog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Orders the blocks of a log by how likely each is to be the cause. */
final class Ranking {
  private static final int MAX_FINDINGS = 10;
  private static final int BLOCKS_IN_FIRST_ZONE = 20;
  private static final int BLOCKS_IN_OTHER_ZONES = 5;

  private Ranking() {}

  /** Unless something {@code failed}, warnings, hints and the last output are not suspect. */
  static List<Candidate> of(
      ScannedLog log, List<Zone> zones, @Nullable Baseline baseline, boolean failed) {
    List<List<Hit>> samples = new ArrayList<>();
    List<Hit> allHits = new ArrayList<>();
    for (Zone zone : zones) {
      List<Hit> sample = HitSample.of(log, zone.lines().scope());
      samples.add(sample);
      allHits.addAll(sample);
    }
    Green green = new Green(baseline, allHits);
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < zones.size(); i++) {
      Zone zone = zones.get(i);
      int count = i == 0 ? BLOCKS_IN_FIRST_ZONE : BLOCKS_IN_OTHER_ZONES;
      ZoneRanking ranking = new ZoneRanking(zone, samples.get(i), green);
      candidates.addAll(ranking.candidates(count));
      if (failed && (i == 0 || zone.why() != null)) {
        candidates.addAll(ranking.lastOutputs());
      }
    }
    if (!failed) {
      candidates.removeIf(each -> each.block().severity().compareTo(Severity.MEDIUM) > 0);
    }
    candidates.sort(Candidate::byRank);
    return distinct(candidates);
  }

  private static List<Candidate> distinct(List<Candidate> candidates) {
    List<Candidate> kept = new ArrayList<>();
    Set<Long> messages = new HashSet<>();
    boolean hasWrapper = false;
    for (Candidate candidate : candidates) {
      Line message = candidate.block().message();
      boolean wrapper = candidate.block().isWrapper();
      if (kept.size() < MAX_FINDINGS
          && !(wrapper && hasWrapper)
          && !Candidate.anyCovers(kept, message.number())
          && messages.add(message.signature())) {
        kept.add(candidate);
        hasWrapper |= wrapper;
      }
    }
    return kept;
  }
}
