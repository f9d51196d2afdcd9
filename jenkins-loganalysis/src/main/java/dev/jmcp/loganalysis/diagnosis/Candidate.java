package dev.jmcp.loganalysis.diagnosis;

import java.util.List;

/** A scored block, before its text is masked. */
record Candidate(Zone zone, Block block, double score, boolean inGreen, boolean lastOutput) {
  /** Best first, and of equals the earlier. */
  static int byRank(Candidate one, Candidate other) {
    int byScore = Double.compare(other.score, one.score);
    return byScore != 0
        ? byScore
        : Long.compare(one.block.first().number(), other.block.first().number());
  }

  static boolean anyCovers(List<Candidate> candidates, long line) {
    for (Candidate candidate : candidates) {
      if (candidate.block.covers(line) && candidate.zone.lines().scope().contains(line)) {
        return true;
      }
    }
    return false;
  }
}
