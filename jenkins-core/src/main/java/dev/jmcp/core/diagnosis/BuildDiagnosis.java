package dev.jmcp.core.diagnosis;

import dev.jmcp.core.pipeline.CaughtSteps;
import dev.jmcp.core.pipeline.Suspects;
import dev.jmcp.core.logs.BuildLog;
import dev.jmcp.core.pipeline.Pipeline;
import dev.jmcp.core.pipeline.Status;
import dev.jmcp.core.pipeline.Step;
import dev.jmcp.core.query.Request;
import dev.jmcp.core.target.BuildRef;
import dev.jmcp.loganalysis.diagnosis.Baseline;
import dev.jmcp.loganalysis.diagnosis.Evidence;
import dev.jmcp.loganalysis.text.LogLine;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Why a build ended as it did. Closing it frees its logs before the call ends.
 *
 * @param culprit the step that set the result or, if only the console is known, its likely stage
 * @param causes at most three, best first; none for a green build
 * @param tail last output that the causes do not show
 */
public record BuildDiagnosis(
    Facts facts,
    @Nullable Step culprit,
    List<Cause> causes,
    List<Downstream> downstream,
    List<LogLine> tail)
    implements AutoCloseable {

  public static BuildDiagnosis of(Request request, BuildRef build) {
    return of(request, build, known -> {});
  }

  /** {@code whenKnown} runs after the first answer, to start requests beside the later ones. */
  public static BuildDiagnosis of(
      Request request, BuildRef build, Consumer<Facts.Known> whenKnown) {
    return of(request, build, Trail.from(build), whenKnown);
  }

  /** For callers that want only this build's own failed step. */
  public static BuildDiagnosis withoutDownstream(Request request, BuildRef build) {
    return of(request, build, Trail.ended(), known -> {});
  }

  static BuildDiagnosis of(
      Request request, BuildRef build, Trail trail, Consumer<Facts.Known> whenKnown) {
    Facts facts = Facts.gather(request, build, whenKnown);
    BuildLog log = facts.log();
    Pipeline pipeline = facts.pipeline();
    Explanation found =
        facts.info().head().hasFailed() && log != null && pipeline != null
            ? explain(request, facts, log, pipeline, trail)
            : Explanation.NONE;
    return new BuildDiagnosis(
        facts,
        found.step(),
        found.causes().stream().limit(Cause.MOST).toList(),
        found.downstream(),
        found.tail());
  }

  /** The full path through branches and nested stages. */
  public @Nullable String failedStage() {
    return culprit == null || culprit.stagePath().isEmpty() ? null : culprit.stagePath();
  }

  public Status result() {
    return Status.ofResult(facts.info().result());
  }

  @Override
  public void close() {
    facts.close();
  }

  private static Explanation explain(
      Request request, Facts facts, BuildLog log, Pipeline pipeline, Trail trail) {
    log.scanned()
        .warnings()
        .forEach(warning -> facts.missing().add("a log_analysis pattern", warning));
    DownstreamCauses downstream = new DownstreamCauses(request, facts, trail);
    Explanation cells = downstream.ofCells();
    if (!cells.causes().isEmpty()) {
      return cells;
    }
    Status result = Status.ofResult(facts.info().result());
    LogCauses logCauses = new LogCauses(request, pipeline, evidence(facts));
    CaughtSteps caught = new CaughtSteps(pipeline, facts.build().jenkins().version().orElse(null));
TestCauses tests = new TestCauses(facts.failedTests(), request.masker());
    Explanation found =
        new StepCauses(request, facts, log, pipeline, logCauses, downstream)
            .explain(new Suspects(pipeline, caught), result)
            .filter(steps -> !steps.causes().isEmpty() || !tests.isEmpty())
            .or(() -> ifExplained(downstream.ofConsole(pipeline.notes())))
            .or(() -> stopped(facts, log, pipeline, result))
            .orElseGet(() -> ofLog(logCauses.ofWholeLog(caught.harmlessLines()), result, tests));
    return tests.addTo(found);
  }

  private static Optional<Explanation> ifExplained(Explanation downstream) {
    return Optional.of(downstream).filter(found -> !found.causes().isEmpty());
  }

  private static Optional<Explanation> stopped(
      Facts facts, BuildLog log, Pipeline pipeline, Status result) {
    List<String> reasons = facts.info().interruptions();
    if (result != Status.ABORTED && reasons.isEmpty()) {
      return Optional.empty();
    }
    Interruption stop = new Interruption(log.masked(), log.masked().allLines());
    return stop.cause(reasons)
        .filter(cause -> stop.isAnnounced())
        .map(
            cause ->
                Explanation.of(
                    pipeline.likelyStageOf(Objects.requireNonNull(cause.line())),
                    List.of(cause),
                    List.of()));
  }

  /** Failed tests are what makes a build UNSTABLE, whatever else its log complains of. */
  private static Explanation ofLog(Explanation found, Status result, TestCauses tests) {
    return result == Status.UNSTABLE && !tests.isEmpty()
        ? new Explanation(null, found.causes(), List.of(), List.of(), true, false)
        : found;
  }

  private static Evidence evidence(Facts facts) {
    BuildLog green = facts.green();
    Evidence failed = Evidence.NONE.ofFailedBuild();
    return green == null
        ? failed
        : failed.withBaseline(
            new Baseline(green.scanned(), "green build " + green.head().number()));
  }
}
