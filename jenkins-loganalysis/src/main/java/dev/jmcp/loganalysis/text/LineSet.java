package dev.jmcp.loganalysis.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An immutable set of line numbers, held as sorted ranges that do not touch. */
public final class LineSet {
  public static final LineSet EMPTY = new LineSet(List.of());

  /** The lines from {@code first} to {@code last}, both included. */
  public record Range(long first, long last) {}

  private final List<Range> ranges;
  private final long[] linesBefore;

  private LineSet(List<Range> ranges) {
    this.ranges = List.copyOf(ranges);
    this.linesBefore = new long[ranges.size() + 1];
    for (int i = 0; i < ranges.size(); i++) {
      linesBefore[i + 1] = linesBefore[i] + ranges.get(i).last - ranges.get(i).first + 1;
    }
  }

  /** Both ends are included; empty if {@code last} is before {@code first}. */
  public static LineSet range(long first, long last) {
    return builder().add(first, last).build();
  }

  public static Builder builder() {
    return new Builder();
  }

  public List<Range> ranges() {
    return ranges;
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  public long size() {
    return linesBefore[ranges.size()];
  }

  /** How many lines of this set are at or before {@code line}. */
  public long countUpTo(long line) {
    int index = firstRangeReaching(line);
    long within = index < ranges.size() ? Math.max(0, line - ranges.get(index).first + 1) : 0;
    return linesBefore[index] + within;
  }

  /** The lowest line, or 0 if there is none. */
  public long first() {
    return isEmpty() ? 0 : ranges.get(0).first;
  }

  /** The highest line, or 0 if there is none. */
  public long last() {
    return isEmpty() ? 0 : ranges.get(ranges.size() - 1).last;
  }

  public boolean contains(long line) {
    return overlaps(line, line);
  }

  public boolean overlaps(long first, long last) {
    int index = firstRangeReaching(first);
    return index < ranges.size() && ranges.get(index).first <= last;
  }

  /** The lowest line above {@code line}, or 0 if there is none. */
  public long after(long line) {
    int index = firstRangeReaching(line + 1);
    return index == ranges.size() ? 0 : Math.max(line + 1, ranges.get(index).first);
  }

  /** The highest line below {@code line}, or 0 if there is none. */
  public long before(long line) {
    int index = firstRangeReaching(line);
    if (index < ranges.size() && ranges.get(index).first < line) {
      return line - 1;
    }
    return index == 0 ? 0 : ranges.get(index - 1).last;
  }

  /** The lines of this set from {@code first} to {@code last}. */
  public LineSet between(long first, long last) {
    Builder kept = builder();
    for (int i = firstRangeReaching(first); i < ranges.size() && ranges.get(i).first <= last; i++) {
      kept.add(Math.max(first, ranges.get(i).first), Math.min(last, ranges.get(i).last));
    }
    return kept.build();
  }

  /** The lowest {@code count} lines. */
  public LineSet head(long count) {
    long left = count;
    for (Range range : ranges) {
      left -= range.last - range.first + 1;
      if (left <= 0) {
        return between(1, range.last + left);
      }
    }
    return this;
  }

  /** The highest {@code count} lines. */
  public LineSet tail(long count) {
    long left = count;
    for (int i = ranges.size() - 1; i >= 0; i--) {
      Range range = ranges.get(i);
      left -= range.last - range.first + 1;
      if (left <= 0) {
        return between(range.first - left, last());
      }
    }
    return this;
  }

  public LineSet union(LineSet other) {
    return builder().addAll(this).addAll(other).build();
  }

  public LineSet minus(LineSet other) {
    Builder kept = builder();
    for (Range range : ranges) {
      long next = range.first;
      for (Range hole : other.between(range.first, range.last).ranges) {
        kept.add(next, hole.first - 1);
        next = hole.last + 1;
      }
      kept.add(next, range.last);
    }
    return kept.build();
  }

  private int firstRangeReaching(long line) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ranges.get(middle).last < line) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LineSet set && ranges.equals(set.ranges);
  }

  @Override
  public int hashCode() {
    return ranges.hashCode();
  }

  @Override
  public String toString() {
    return ranges.toString();
  }

  /** Takes lines in any order, also twice. */
  public static final class Builder {
    private final List<Range> added = new ArrayList<>();
    private boolean sorted = true;

    private Builder() {}

    public Builder add(long line) {
      return add(line, line);
    }

    public Builder add(long first, long last) {
      long from = Math.max(first, 1);
      if (last < from) {
        return this;
      }
      if (!added.isEmpty()) {
        Range previous = added.get(added.size() - 1);
        if (from < previous.first) {
          sorted = false;
        } else if (from - 1 <= previous.last) {
          added.set(added.size() - 1, new Range(previous.first, Math.max(last, previous.last)));
          return this;
        }
      }
      added.add(new Range(from, last));
      return this;
    }

    public Builder addAll(LineSet lines) {
      for (Range range : lines.ranges) {
        add(range.first, range.last);
      }
      return this;
    }

    public LineSet build() {
      if (sorted) {
        return new LineSet(added);
      }
      Builder merged = new Builder();
      added.stream()
          .sorted(Comparator.comparingLong(Range::first))
          .forEachOrdered(range -> merged.add(range.first, range.last));
      return merged.build();
    }
  }
}
