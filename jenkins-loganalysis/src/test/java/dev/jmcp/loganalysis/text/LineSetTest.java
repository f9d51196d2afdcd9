package dev.jmcp.loganalysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class LineSetTest {
  @Property(seed = "1", tries = 300)
  void behavesLikeASetOfNumbers(
      @ForAll @Size(max = 12) List<@LongRange(min = 1, max = 40) Long> starts,
      @ForAll @Size(max = 12) List<@LongRange(min = 1, max = 40) Long> holes,
      @ForAll @LongRange(min = 0, max = 45) long line) {
    LineSet set = ranges(starts);
    NavigableSet<Long> numbers = new TreeSet<>();
    starts.forEach(start -> LongStream.rangeClosed(start, start + start % 4).forEach(numbers::add));
    List<Long> ordered = List.copyOf(numbers);
    int count = (int) Math.min(line, numbers.size());

    assertThat(numbers(set)).isEqualTo(ordered);
    assertThat(set.size()).isEqualTo(numbers.size());
    assertThat(set.contains(line)).isEqualTo(numbers.contains(line));
    assertThat(set.after(line)).isEqualTo(Objects.requireNonNullElse(numbers.higher(line), 0L));
    assertThat(set.before(line)).isEqualTo(Objects.requireNonNullElse(numbers.lower(line), 0L));
    assertThat(set.countUpTo(line)).isEqualTo(numbers.headSet(line, true).size());
    assertThat(numbers(set.head(line))).isEqualTo(ordered.subList(0, count));
    assertThat(numbers(set.tail(line)))
        .isEqualTo(ordered.subList(ordered.size() - count, ordered.size()));
    numbers.removeAll(numbers(ranges(holes)));
    assertThat(numbers(set.minus(ranges(holes)))).containsExactlyElementsOf(numbers);
  }

  private static LineSet ranges(List<Long> starts) {
    LineSet.Builder set = LineSet.builder();
    starts.forEach(start -> set.add(start, start + start % 4));
    return set.build();
  }

  private static List<Long> numbers(LineSet set) {
    return set.ranges().stream()
        .flatMap(range -> LongStream.rangeClosed(range.first(), range.last()).boxed())
        .toList();
  }
}
