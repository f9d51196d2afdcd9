package dev.jmcp.core.diagnosis;

import dev.jmcp.core.knowledge.Ranking;
import dev.jmcp.core.logs.Analyzers;
import dev.jmcp.core.pipeline.Pipeline;
import dev.jmcp.core.pipeline.Step;
import dev.jmcp.core.query.Request;
import dev.jmcp.loganalysis.diagnosis.Analyzer;
import dev.jmcp.loganalysis.diagnosis.Diagnosis;
import dev.jmcp.loganalysis.diagnosis.Evidence;
import dev.jmcp.loganalysis.diagnosis.Finding;
import dev.jmcp.loganalysis.rules.Severity;
import dev.jmcp.loganalysis.text.LineSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Causes from the text of one log. */
final class LogCauses implements Ranking.Causes<Cause> {
  private final Analyzer analyzer;
  private final Pipeline pipeline;
  private final Evidence evidence;

  LogCauses(Request request, Pipeline pipeline, Evidence evidence) {
    this.analyzer = Analyzers.of(request);
    this.pipeline = pipeline;
    this.evidence = evidence;
  }

  /** When no step is known to have failed. */
  Explanation ofWholeLog(LineSet harmless) {
    Diagnosis found = analyzer.diagnose(pipeline.log(), evidence.withExcluded(harmless));
    Explanation explanation = explain(null, found, found.findings());
    return found.findings().isEmpty()
        ? explanation
        : explanation.at(pipeline.likelyStageOf(found.findings().get(0).line()));
  }

  /** From these lines alone: what other steps printed did not fail the build. */
  Explanation ofStep(Step step, LineSet lines, String why) {
    Diagnosis found = analyzer.diagnose(pipeline.log(), evidence.withFocus(lines, why));
    List<Finding> own =
        found.findings().stream().filter(finding -> lines.contains(finding.line())).toList();
    return explain(
        step,
        found,
        own.stream()
            .filter(finding -> finding.line() == own.get(0).line() || addsTo(own.get(0), finding))
            .toList());
  }

  private static boolean addsTo(Finding best, Finding other) {
    return !(other.wrapper()
        || other.alsoInGreen()
        || other.lastOutput()
        || other.excerpt().contains(best.message()));
  }

  @Override
  public Cause at(long line) {
    return Cause.of(analyzer.findingAt(pipeline.log(), line, evidence));
  }

  @Override
  public String message(Cause cause) {
    return cause.message();
  }

  @Override
  public @Nullable Long line(Cause cause) {
    return cause.job() == null ? cause.line() : null;
  }

  @Override
  public boolean covers(Cause cause, long line) {
    return cause.covers(line);
  }

  @Override
  public Cause because(Cause cause, String reason) {
    return cause.because(reason);
  }

  private static Explanation explain(@Nullable Step step, Diagnosis found, List<Finding> findings) {
    if (findings.isEmpty()) {
      return new Explanation(step, List.of(), found.tail(), List.of(), true, found.endsGreen());
    }
    Finding best = findings.get(0);
    boolean isWeak =
        best.lastOutput()
            || best.wrapper()
            || best.alsoInGreen()
            || best.severity() != Severity.HIGH;
    return new Explanation(
        step,
        findings.stream().map(Cause::of).toList(),
        found.tail(),
        List.of(),
        isWeak,
        best.alsoInGreen());
  }
}
