package dev.jmcp.loganalysis.search;

import dev.jmcp.loganalysis.masking.Masker;
import dev.jmcp.loganalysis.patterns.BoundedMatcher;
import dev.jmcp.loganalysis.scan.LiteralMatcher;
import dev.jmcp.loganalysis.text.IndexedLog;
import dev.jmcp.loganalysis.text.LineIndex;
import dev.jmcp.loganalysis.text.LineSet;
import dev.jmcp.loganalysis.text.LogChunk;
import dev.jmcp.loganalysis.text.LogLine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Search}. */
final class LineSearch {
  /** Below the minute after which MCP clients give up. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(40);

  private static final int MAX_SHOWN_CHARS = 500;

  private final IndexedLog log;
  private final Masker masker;
  private final Search search;
  private final LineSet lines;
  private final Prefilter prefilter;
  private final @Nullable LiteralMatcher literals;
  private final Thread caller = Thread.currentThread();
  private final long deadline = System.nanoTime() + TIME_LIMIT.toNanos();

  LineSearch(IndexedLog log, Masker masker, Search search) {
    this.log = log;
    this.masker = masker;
    this.search = search;
    this.lines = search.within().between(search.start(), log.lineCount());
    this.prefilter = new Prefilter(search.pattern());
    List<String> clause = prefilter.clause(0, LiteralMatcher.MIN_LENGTH);
    this.literals = clause.isEmpty() ? null : new LiteralMatcher(clause);
  }

  SearchResult run() {
    if (lines.isEmpty()) {
      return new SearchResult(List.of(), 0, null);
    }
    LineIndex index = log.index();
    int end = index.chunkOf(lines.last() + 1) + 1;
    List<LogLine> found = new ArrayList<>();
    long total = 0;
    long lastMatch = 0;
    Long unsearchedFrom = null;
    for (Slice slice : Slices.run(index.chunkOf(lines.first()), end, Slice::new)) {
      // A very long line can match in two slices.
      int repeated = slice.total > 0 && slice.found.get(0).line() == lastMatch ? 1 : 0;
      found.addAll(slice.found.subList(repeated, slice.found.size()));
      total += slice.total - repeated;
      lastMatch = Math.max(lastMatch, slice.lastMatch);
      unsearchedFrom = slice.unsearchedFrom;
      if (unsearchedFrom != null) {
        break;
      }
    }
    List<LogLine> shown = found.subList(0, Math.min(found.size(), search.maxMatches()));
    return new SearchResult(withContext(shown), total, unsearchedFrom);
  }

  private List<SearchResult.Match> withContext(List<LogLine> found) {
    MaskedChunks chunks = new MaskedChunks(log, masker);
    List<SearchResult.Match> matches = new ArrayList<>();
    long shownUpTo = 0;
    for (int i = 0; i < found.size(); i++) {
      long line = found.get(i).line();
      long limit = i + 1 < found.size() ? found.get(i + 1).line() - 1 : log.lineCount();
      LineSet before = search.within().between(shownUpTo + 1, line - 1).tail(search.context());
      LineSet after = search.within().between(line + 1, limit).head(search.context());
      matches.add(
          new SearchResult.Match(
              line,
              found.get(i).text(),
              MaskedLog.read(chunks, before, MAX_SHOWN_CHARS),
              MaskedLog.read(chunks, after, MAX_SHOWN_CHARS)));
      shownUpTo = Math.max(line, after.last());
    }
    return matches;
  }

  /** The matches in a run of chunks. */
  private final class Slice {
    final List<LogLine> found = new ArrayList<>();
    long total;
    long lastMatch;
    @Nullable Long unsearchedFrom;
    private final MaskedChunks chunks = new MaskedChunks(log, masker);
    private final BoundedMatcher matcher = search.pattern().matcher();

    Slice(int first, int end) {
      LineIndex index = log.index();
      for (int number = first; number < end && unsearchedFrom == null; number++) {
        Slices.stopIfCancelled(caller);
        if (System.nanoTime() - deadline > 0) {
          unsearchedFrom = index.firstLine(number);
        } else if (lines.overlaps(index.firstLine(number), index.lastLine(number))) {
          searchChunk(number);
        }
      }
    }

    private void searchChunk(int number) {
      LogChunk chunk = chunks.raw(number);
      BitSet candidates = new BitSet();
      if (literals == null) {
        candidates.set(0, chunk.lineCount());
      } else {
        candidates = MaskedChunks.linesWithLiteral(literals, chunk);
      }
      for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(i + 1)) {
        long line = chunk.firstLine() + i;
        if (line != lastMatch && lines.contains(line) && prefilter.passes(chunk.text(i))) {
          searchLine(line, chunks.text(number, i));
        }
      }
    }

    private void searchLine(long line, String masked) {
      if (prefilter.admits(masked) && matcher.find(masked)) {
        lastMatch = line;
        if (total++ <= search.maxMatches()) {
          found.add(new LogLine(line, MaskedLog.cut(masked, matcher.start(), MAX_SHOWN_CHARS)));
        }
      }
    }
  }
}
