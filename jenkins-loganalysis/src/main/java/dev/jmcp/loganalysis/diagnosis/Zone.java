package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a log whose lines are equally suspect.
 *
 * @param why set for the output of something that is known to have failed
 */
record Zone(Lines lines, int weight, @Nullable String why) {

  /** Zones that do not overlap. The first is where the build most likely failed. */
  static List<Zone> of(ScannedLog log, Evidence evidence, Course course) {
    Divider divider = new Divider(log);
    if (!evidence.focus().isEmpty()) {
      divider.take(evidence.focus(), 0, evidence.focusWhy());
      divider.drop(evidence.excluded());
      divider.takeRest(Weights.OUTSIDE_FOCUS);
      return divider.zones;
    }
    divider.drop(evidence.excluded().union(course.scripts()));
    for (LineSet step : course.failedSteps()) {
      boolean first = divider.zones.isEmpty();
      String why = first ? "output of the failed command" : "output of another failed command";
      divider.take(step.minus(course.cleanup()), first ? 0 : Weights.OTHER_FAILED_STEP, why);
    }
    boolean stepIsKnown = !divider.zones.isEmpty();
    if (!stepIsKnown) {
      divider.take(course.lastStep().minus(course.cleanup()), 0, null);
    }
    divider.take(course.passed(), Weights.OUTSIDE_FAILED_STEP, null);
    int elsewhere = stepIsKnown ? Weights.OUTSIDE_FAILED_STEP : Weights.OUTSIDE_LAST_STEP;
    divider.take(divider.rest.minus(course.cleanup()), elsewhere, null);
    divider.takeRest(elsewhere + Weights.CLEANUP);
    return divider.zones;
  }

  private static final class Divider {
    final List<Zone> zones = new ArrayList<>();
    final ScannedLog log;
    LineSet rest;

    Divider(ScannedLog log) {
      this.log = log;
      this.rest = log.log().allLines();
    }

    void take(LineSet wanted, int weight, @Nullable String why) {
      LineSet taken = rest.minus(rest.minus(wanted));
      if (!taken.isEmpty()) {
        zones.add(new Zone(new Lines(log, taken), weight, why));
        drop(taken);
      }
    }

    void takeRest(int weight) {
      take(rest, weight, null);
    }

    void drop(LineSet lines) {
      rest = rest.minus(lines);
    }
  }
}
