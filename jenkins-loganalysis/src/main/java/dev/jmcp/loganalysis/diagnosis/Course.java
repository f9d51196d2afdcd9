package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.function.Consumer;

/** What the CI runner's own lines say: which command failed first, and how the build ended. */
final class Course implements Consumer<Hit> {
  private long stepStart = 1;
  private LineSet failedStep = LineSet.EMPTY;
  private boolean endsGreen;

  private Course() {}

  static Course of(ScannedLog log, LineSet lines) {
    Course course = new Course();
    log.visitHits(lines, course);
    return course;
  }

  LineSet failedStep() {
    return failedStep;
  }

  boolean endsGreen() {
    return endsGreen;
  }

  @Override
  public void accept(Hit hit) {
    switch (hit.rule().mark()) {
      case STEP_START, STEP_PASSED -> stepStart = hit.line();
      case STEP_FAILED, BUILD_FAILED -> {
        endsGreen = false;
        if (failedStep.isEmpty()) {
          failedStep = LineSet.range(stepStart, hit.line());
        }
      }
      case BUILD_PASSED -> endsGreen = true;
      case CLEANUP, NONE -> {}
    }
  }
}
