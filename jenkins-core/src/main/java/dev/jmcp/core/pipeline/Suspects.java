package dev.jmcp.core.pipeline;

import dev.jmcp.core.pipeline.Suspect.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks the steps that may have set a build's result, by the flow graph. */
public final class Suspects {

  private final Pipeline pipeline;
  private final FailedSteps failures;
  private final List<Step> steps;

  public Suspects(Pipeline pipeline) {
    this.pipeline = pipeline;
    this.failures = new FailedSteps(pipeline.notes().postFailures());
    this.steps = pipeline.root().flatten();
  }

  /**
   * Groups of suspects, likeliest first. A later group counts only if the log clears the earlier
   * ones. There are none if the script set the result without any failed step.
   */
  public List<List<Suspect>> of(Status result) {
    if (!pipeline.hasGraph()) {
      return List.of();
    }
    Step root = pipeline.root();
    List<List<Suspect>> groups = root.status().isBad() ? uncaught(root) : survived(result);
    List<List<Suspect>> ranked = new ArrayList<>();
    if (!groups.isEmpty() && groups.get(0).get(0).isRaisedByScript()) {
      ranked.add(reasonsToRaise(groups.get(0).get(0).step()));
    }
    ranked.addAll(groups);
    return ranked.stream().filter(group -> !group.isEmpty()).toList();
  }

  private List<List<Suspect>> uncaught(Step root) {
    List<List<Suspect>> groups = new ArrayList<>(failures.origins(root));
    Step first = groups.get(0).get(0).step();
    // A shell fails with an exit code, so a stack trace is from a later fault in the script. If
    // work
    // went on in between, the shell's failure had been caught for good.
    if (first.isShell()
        && first.status() == Status.FAILURE
        && endsInStackTrace()
        && workWentOn(first)) {
      groups.add(0, lastFailure(root));
    }
    return groups;
  }

  private boolean endsInStackTrace() {
    List<String> ending =
        pipeline.log().log().read(pipeline.ending().head(Pipeline.REPORT_LINES)).stream()
            .map(line -> line.text().strip())
            .toList();
    return ending.stream().anyMatch(text -> text.startsWith("at "))
        && ending.stream().noneMatch(text -> text.contains("script returned exit code"));
  }

  private boolean workWentOn(Step failed) {
    Step stage = failed.stage();
    return steps.stream()
        .filter(
            step ->
                step.id() > failed.id() && step.enclosing(FailedSteps::isAftermathStage) == null)
        .anyMatch(
            step ->
                (step.isShell() && step.status() == Status.SUCCESS && !step.isInParallel())
                    || (step.isStage() && !step.equals(stage) && !step.isInParallel()));
  }

  /** Follows failed last children down, as an exception that nothing caught comes up. */
  private List<Suspect> lastFailure(Step root) {
    Step step = root;
    while (!step.children().isEmpty()) {
      Step last = step.children().get(step.children().size() - 1);
      if (!failures.threw(last) || last.isShell()) {
        break;
      }
      step = last;
    }
    return List.of(new Suspect(step, step.isAtom() ? Role.THREW : Role.SCRIPT));
  }

  /** The run reached its end, so the result was set along the way. */
  private List<List<Suspect>> survived(Status result) {
    List<Suspect> caught = new ArrayList<>();
    collectCaught(pipeline.root(), caught);
    List<Suspect> byCatchError = having(caught, "catchError");
    List<Suspect> byWarnError = having(caught, "warnError");
    List<Suspect> byTry = caught.stream().filter(suspect -> suspect.catcher() == null).toList();
    List<Suspect> marked =
        atoms(step -> step.status() == Status.UNSTABLE && !failures.threw(step), Role.MARKED);
    List<Suspect> ignored = failedBuildsNotPropagated(Integer.MAX_VALUE);
    List<List<Suspect>> groups =
        switch (result) {
          case UNSTABLE -> List.of(marked, byWarnError, byCatchError, ignored, byTry);
          case ABORTED ->
              List.of(caught.stream().filter(s -> s.step().status() == Status.ABORTED).toList());
          default -> List.of(byCatchError, ignored, byTry, byWarnError, marked);
        };
    return groups.stream().filter(group -> !group.isEmpty()).toList();
  }

  private void collectCaught(Step block, List<Suspect> caught) {
    for (Step child : block.children()) {
      if (Pipeline.wasRepeated(child)) {
        continue;
      }
      if (failures.threw(child)) {
        Step catcher =
            FailedSteps.catches(block) && block.shape() == Step.Shape.BLOCK ? child : null;
        for (Suspect origin : failures.origins(child).get(0)) {
          caught.add(new Suspect(origin.step(), Role.CAUGHT, catcher));
        }
      } else {
        collectCaught(child, caught);
      }
    }
  }

  private static List<Suspect> having(List<Suspect> caught, String function) {
    return caught.stream()
        .filter(
            suspect -> suspect.catcher() != null && suspect.catcher().function().equals(function))
        .toList();
  }

  /** What a script looked at before it called {@code error}: a build's result, or a step's. */
  private List<Suspect> reasonsToRaise(Step raiser) {
    List<Suspect> builds = failedBuildsNotPropagated(raiser.id());
    Step previous = previousWork(raiser);
    if (!builds.isEmpty() || previous == null) {
      return builds;
    }
    // After a parallel block, any of its branches may be the reason.
    Step scope =
        previous.enclosing(step -> !step.isInParallel() || raiser.enclosing(step::equals) != null);
    boolean afterBranches = scope != null && raiser.enclosing(scope::equals) == null;
    List<Step> checked = scope != null && afterBranches ? scope.flatten() : List.of(previous);
    List<Suspect> failed =
        checked.stream()
            .filter(step -> step.isAtom() && step.status().isBad())
            .filter(step -> step.enclosing(Pipeline::wasRepeated) == null)
            .map(step -> new Suspect(step, failures.threw(step) ? Role.CAUGHT : Role.MARKED))
            .toList();
    boolean isSameStage = Objects.equals(previous.stage(), raiser.stage());
    return failed.isEmpty() && isSameStage && previous.isShell()
        ? List.of(new Suspect(previous, Role.CHECKED))
        : failed;
  }

  /** The last step before it that ran a command or failed, leaving out branches beside it. */
  private @Nullable Step previousWork(Step raiser) {
    for (Step step = raiser; step.parent() != null; step = step.parent()) {
      int before = step.id();
      Stream<Step> earlier =
          step.shape() == Step.Shape.BODY ? Stream.empty() : step.parent().children().stream();
      Step found =
          earlier
              .filter(sibling -> sibling.id() < before)
              .flatMap(sibling -> sibling.flatten().stream())
              .filter(work -> work.isAtom() && (work.isShell() || work.status().isBad()))
              .max(Comparator.comparingInt(Step::id))
              .orElse(null);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private List<Suspect> failedBuildsNotPropagated(int beforeId) {
    List<ConsoleNotes.Triggered> failed =
        pipeline.notes().triggered().stream()
            .filter(build -> !build.result().equals("SUCCESS"))
            .toList();
    return atoms(
        step ->
            step.function().equals("build")
                && step.status() == Status.SUCCESS
                && step.id() < beforeId
                && step.enclosing(Pipeline::wasRepeated) == null
                && failed.stream().anyMatch(build -> build.isOf(step)),
        Role.CAUGHT);
  }

  private List<Suspect> atoms(Predicate<Step> fits, Role role) {
    return steps.stream()
        .filter(Step::isAtom)
        .filter(fits)
        .map(step -> new Suspect(step, role))
        .toList();
  }
}
