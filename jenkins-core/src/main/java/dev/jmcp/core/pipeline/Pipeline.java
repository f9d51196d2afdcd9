package dev.jmcp.core.pipeline;

import dev.jmcp.core.logs.BuildLog;
import dev.jmcp.core.pipeline.Step.Shape;
import dev.jmcp.loganalysis.text.LineSet;
import dev.jmcp.loganalysis.text.LogLine;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a build ran, joined with its console. A build that is no Pipeline has a root without steps.
 *
 * @param hasGraph whether it comes from the flow graph, and so knows results and what ran in
 *     branches
 * @param isAligned whether every step's place in the console is certain
 */
public record Pipeline(
    BuildLog log, Step root, ConsoleNotes notes, boolean hasGraph, boolean isAligned) {
  private static final Set<String> REPEATERS = Set.of("retry", "waitUntil");

  /** From the graph if there is one, else from the console alone. */
  public static Pipeline of(BuildLog log, @Nullable FlowGraph graph) {
    List<LogLine> lines = log.scanned().pipelineMarkers();
    List<Marker> markers = Marker.of(lines, log.lineCount());
    ConsoleNotes notes = new ConsoleNotes(lines);
    Step root = graph == null ? null : graph.tree(markers);
    return graph == null || root == null
        ? new Pipeline(log, ConsoleTree.of(markers), notes, false, true)
        : new Pipeline(log, root, notes, true, graph.matches(markers, log.isRunning()));
  }

  /** For a console whose markers make no usable tree. */
  public static Pipeline withoutSteps(BuildLog log) {
    return new Pipeline(log, ConsoleTree.of(List.of()), new ConsoleNotes(List.of()), false, true);
  }

  public boolean hasBranches() {
    return root.flatten().stream().anyMatch(step -> step.function().equals("parallel"));
  }

  /** Stages and branches, each before those inside it. */
  public List<Step> stages() {
    return root.flatten().stream()
        .filter(step -> step.isStage() && !step.repeatsBranchName())
        .toList();
  }

  /** The lines after the last step, where Jenkins prints the exception that ended the run. */
  public LineSet ending() {
    return root.linesAfterEnd();
  }

  /** Whether a later attempt took this body's place. */
  static boolean wasRepeated(Step step) {
    Step block = step.parent();
    return block != null
        && step.shape() == Shape.BODY
        && REPEATERS.contains(step.function())
        && !step.equals(block.children().get(block.children().size() - 1));
  }

  /**
   * Lines that cannot hold the cause, by the console alone: attempts that were repeated, and steps
   * after a stage was skipped for an earlier failure.
   */
  public LineSet linesBesideThePoint() {
    LineSet.Builder lines = LineSet.builder();
    for (Step step : root.flatten()) {
      if (wasRepeated(step) && !step.isInParallel()) {
        lines.addAll(step.span()).addAll(step.linesAfterEnd());
      }
    }
    List<LogLine> skipped = notes.skippedStages("earlier failure");
    if (!skipped.isEmpty() && !ending().isEmpty()) {
      lines.add(skipped.get(0).line(), ending().first() - 1);
    }
    return lines.build();
  }

  /** The innermost stage whose lines alone can hold this one. */
  public @Nullable Step stageAt(long line) {
    Step found = null;
    for (Step stage : stages()) {
      if (!stage.isInParallel() && stage.span().contains(line)) {
        found = stage;
      }
    }
    return found;
  }
}
