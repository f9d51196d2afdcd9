package dev.jmcp.cli.jobs;

import dev.jmcp.cli.terminal.Figures;
import dev.jmcp.cli.terminal.Screen;
import dev.jmcp.cli.terminal.Style;
import dev.jmcp.cli.terminal.Text;
import dev.jmcp.core.jobs.CauseGroups;
import dev.jmcp.core.jobs.FailuresOverview;
import java.util.Objects;
import java.util.stream.Collectors;

/** The red jobs of each instance, and their causes if they were asked for. */
final class FailuresView {
  private static final int BUILDS_NAMED = 8;

  private FailuresView() {}

  static void show(FailuresOverview.Result result, Screen screen) {
    for (FailuresOverview.Failures instance : result.instances()) {
      JobLists.heading(
          instance.instance(), instance.error(), counts(instance, result.windowHours()), screen);
      JobLists.table(instance.jobs(), screen);
      JobLists.excluded(instance.excludedJobs(), screen);
    }
    if (!result.causes().isEmpty()) {
      Screen causes = screen.section("Causes");
      int width = Integer.toString(result.causes().get(0).count()).length();
      for (CauseGroups.Group group : result.causes()) {
        String count = Text.padLeft(group.count() + "×", width + 1) + " ";
        causes.hanging(Style.BOLD.on(count), Style.RED.on(group.message()));
        causes.hanging(" ".repeat(width + 2), builds(group, result.instances().size() > 1));
      }
    }
    screen.next(result.nextSteps());
  }

  private static String counts(FailuresOverview.Failures instance, int hours) {
    return Figures.number(Objects.requireNonNullElse(instance.count(), 0))
        + " red of "
        + Figures.count(Objects.requireNonNullElse(instance.totalJobs(), 0), "job")
        + (hours == 0 ? "" : " in the last " + Figures.count(hours, "hour"))
        + (instance.redBeforeWindow() == null
            ? ""
            : "; " + instance.redBeforeWindow() + " red for longer (--hours 0)")
        + (instance.abortedJobs() == null ? "" : "; " + instance.abortedJobs() + " aborted");
  }

  private static String builds(CauseGroups.Group group, boolean namesInstances) {
    int more = group.count() - BUILDS_NAMED;
    return group.builds().stream()
            .limit(BUILDS_NAMED)
            .map(
                each ->
                    (namesInstances ? each.instance() + " " : "") + each.job() + "#" + each.build())
            .collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }
}
