package dev.jmcp.kb.matching;

import dev.jmcp.kb.entries.Entry;
import dev.jmcp.loganalysis.text.LogLine;
import java.util.List;

/**
 * An entry that a log matches.
 *
 * @param patternsHit how many of its {@code match} patterns do
 * @param lines the masked lines on which they do, in order
 * @param newLines those of them that the green build did not print, or all if there is none
 */
public record Match(Entry entry, int patternsHit, List<LogLine> lines, List<LogLine> newLines) {
  /** The share of its patterns that hit. */
  public double score() {
    return (double) patternsHit / entry.match().size();
  }

  /** Whether it matches only what a green build printed too, and so explains no failure. */
  public boolean alsoInGreen() {
    return newLines.isEmpty();
  }
}
