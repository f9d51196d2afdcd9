package dev.jmcp.loganalysis.search;

import dev.jmcp.loganalysis.text.LogLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first matching lines of a search.
 *
 * @param total how many lines match from the start line on, shown or not
 * @param unsearchedFrom where the search stopped because its time was up; null if it is complete
 */
public record SearchResult(List<Match> matches, long total, @Nullable Long unsearchedFrom) {
  /** No line is shown twice: context ends where a neighbouring match's lines begin. */
  public record Match(long line, String text, List<LogLine> before, List<LogLine> after) {}
}
