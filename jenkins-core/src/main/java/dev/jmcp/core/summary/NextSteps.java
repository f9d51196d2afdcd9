package dev.jmcp.core.summary;

import dev.jmcp.core.answer.Call;
import dev.jmcp.core.builds.BuildInfo;
import dev.jmcp.core.diagnosis.BuildDiagnosis;
import dev.jmcp.core.diagnosis.Cause;
import dev.jmcp.core.logs.BuildLog;
import dev.jmcp.core.query.Arguments;
import dev.jmcp.core.query.Scope;
import dev.jmcp.core.target.BuildRef;
import java.util.ArrayList;
import java.util.List;

/** The few calls most worth making after a summary. Tools are named, so that none is loaded. */
final class NextSteps {
  static final String TEST_FAILURES = "get_test_failures";

  private static final int LINES_BEFORE = 30;

  private NextSteps() {}

  static List<Call> after(BuildDiagnosis diagnosis) {
    BuildRef build = diagnosis.facts().build();
    BuildInfo info = diagnosis.facts().info();
    Arguments about = Arguments.about(build);
    List<Call> calls = new ArrayList<>();
    if (info.building() && info.pendingInputs().isEmpty()) {
      calls.add(new Call("wait_for_build", about.asMap()));
    }
    if (!diagnosis.causes().isEmpty()) {
      calls.addAll(closerLook(diagnosis, diagnosis.causes().get(0), about));
    }
    if (!diagnosis.facts().failedTests().isEmpty()) {
      calls.add(new Call(TEST_FAILURES, about.asMap()));
    }
    BuildLog green = diagnosis.facts().green();
    if (green != null) {
      calls.add(
          new Call("compare_builds", Arguments.about(build.job()).asMap())
              .with("good", green.build().selector())
              .with("bad", build.selector()));
    }
    return calls;
  }

  private static List<Call> closerLook(BuildDiagnosis diagnosis, Cause cause, Arguments about) {
    if (cause.job() != null) {
      Arguments owner =
          about
              .with(Scope.JOB_NAME, cause.job())
              .with(Scope.BUILD_NUMBER, String.valueOf(cause.build()));
      return List.of(new Call("get_build_summary", owner.asMap()));
    }
    Long start = cause.startLine();
    if (start == null) {
      return List.of();
    }
    boolean isInStage =
        diagnosis.failedStage() != null
            && diagnosis.culprit() != null
            && diagnosis.culprit().span().contains(start);
    return List.of(
        isInStage
            ? new Call("get_stage_log", about.asMap())
            : new Call("get_log_lines", about.asMap())
                .with("start", (int) Math.max(1, start - LINES_BEFORE)));
  }
}
