package dev.jmcp.core.diagnosis;

import dev.jmcp.core.pipeline.CaughtSteps;
import dev.jmcp.core.answer.Missing;
import dev.jmcp.core.pipeline.FlowGraph;
import dev.jmcp.core.pipeline.Pipeline;
import dev.jmcp.core.pipeline.Step;
import dev.jmcp.core.query.Request;
import dev.jmcp.loganalysis.diagnosis.Baseline;
import dev.jmcp.loganalysis.diagnosis.Evidence;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.text.LogLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a log failed, when nothing but its text is known. */
public record FileDiagnosis(
    boolean endsGreen,
    @Nullable String failedStage,
    List<Cause> causes,
    List<LogLine> tail,
    List<Missing> missing) {

  public static FileDiagnosis of(Request request, ScannedLog log, @Nullable ScannedLog good) {
    Missing.Parts missing = new Missing.Parts();
    log.warnings().forEach(warning -> missing.add("a log_analysis pattern", warning));
    Evidence evidence =
        Evidence.NONE.withBaseline(good == null ? null : new Baseline(good, "the good log"));
    Pipeline pipeline = Pipeline.of(log, false, null);
Explanation found =
        new LogCauses(request, pipeline, evidence).ofWholeLog(new CaughtSteps(pipeline, null).harmlessLines());
    Step stage = found.step();
    if (stage != null) {
      missing.add(FlowGraph.PART, "A log file has none; 'jmcp summary' reads it from Jenkins.");
    }
    return new FileDiagnosis(
        found.causes().isEmpty() && found.isCleared(),
        stage == null ? null : stage.stagePath(),
        found.causes().stream().limit(Cause.MOST).toList(),
        found.tail(),
        missing.toList());
  }
}
