package dev.jmcp.core.diagnosis;

import dev.jmcp.core.pipeline.Step;
import dev.jmcp.loganalysis.text.LogLine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The causes that one place in a build gives.
 *
 * @param step the place, unless it is the log as a whole
 * @param isWeak nothing there reads as a new error, so any other evidence is better
 * @param isCleared the step seems harmless: the green build printed the same
 */
record Explanation(
    @Nullable Step step,
    List<Cause> causes,
    List<LogLine> tail,
    List<Downstream> downstream,
    boolean isWeak,
    boolean isCleared) {

  static final Explanation NONE =
      new Explanation(null, List.of(), List.of(), List.of(), true, false);

  static Explanation of(@Nullable Step step, List<Cause> causes, List<Downstream> downstream) {
    return new Explanation(step, causes, List.of(), downstream, causes.isEmpty(), false);
  }

  Explanation withCauses(List<Cause> others) {
    return new Explanation(step, others, tail, downstream, isWeak, isCleared);
  }

  Explanation at(@Nullable Step place) {
    return new Explanation(place, causes, tail, downstream, isWeak, isCleared);
  }

  /** Places that failed side by side: the best cause of each, and only then the lesser ones. */
  static Explanation merge(List<Explanation> parts) {
    List<Cause> causes = new ArrayList<>();
    List<Cause> lesser = new ArrayList<>();
    List<Downstream> downstream = new ArrayList<>();
    for (Explanation part : parts) {
      downstream.addAll(part.downstream);
      if (!part.causes.isEmpty()) {
        Cause best = part.causes.get(0);
        if (causes.stream().noneMatch(best::saysTheSameAs)) {
          causes.add(best);
          lesser.addAll(part.causes.subList(1, part.causes.size()));
        }
      }
    }
    causes.addAll(lesser);
    Explanation first = parts.isEmpty() ? NONE : parts.get(0);
    return new Explanation(
        first.step, causes, first.tail, downstream, first.isWeak, first.isCleared);
  }
}
