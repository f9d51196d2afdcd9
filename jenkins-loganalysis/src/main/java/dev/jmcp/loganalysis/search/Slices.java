package dev.jmcp.loganalysis.search;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

/** Shares a run of chunks out among the processors. */
final class Slices {
  private static final int MIN_CHUNKS = 64;
  private static final int MAX_SLICES = 4;

  interface Job<T> {
    /** Works on the chunks from {@code first} up to, but without, {@code end}. */
    T run(int first, int end);
  }

  private Slices() {}

  /** The results, in the order of the log. */
  static <T> List<T> run(int first, int end, Job<T> job) {
    int processors = Math.min(MAX_SLICES, Runtime.getRuntime().availableProcessors());
    int count = Math.min(processors, (end - first) / MIN_CHUNKS);
    if (count <= 1) {
      return List.of(job.run(first, end));
    }
    int size = (end - first + count - 1) / count;
    return IntStream.range(0, count)
        .parallel()
        .mapToObj(i -> job.run(first + i * size, Math.min(end, first + (i + 1) * size)))
        .toList();
  }

  static void stopIfCancelled(Thread caller) {
    if (caller.isInterrupted()) {
      throw new CancellationException();
    }
  }
}
