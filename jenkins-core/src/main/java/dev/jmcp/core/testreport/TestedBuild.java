package dev.jmcp.core.testreport;

import dev.jmcp.core.builds.BuildHead;
import dev.jmcp.core.builds.Parameter;
import dev.jmcp.core.query.Request;
import dev.jmcp.core.target.BuildRef;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A build with the counts of its test report, which cost far less than the report. */
record TestedBuild(int number, boolean building, List<Action> actions) {

  record Job(List<TestedBuild> allBuilds) {}

  record Action(
      int failCount,
      int skipCount,
      int totalCount,
      @Nullable String urlName,
      List<Parameter.Exported> parameters) {}

  /** Fetches it, and hides its secret parameters' values from the rest of the call. */
  static TestedBuild fetch(Request request, BuildRef build) {
    TestedBuild tested = build.jenkins().get(build.path(), TestedBuild.class);
    List<BuildHead.Action> parameters =
        tested.actions.stream().map(action -> new BuildHead.Action(action.parameters)).toList();
    new BuildHead(null, tested.number, null, false, false, 0, 0, parameters).hideSecretsFrom(request);
    return tested;
  }

  /** Empty if it has no report. */
  Optional<Action> counts() {
    return actions.stream().filter(action -> "testReport".equals(action.urlName)).findFirst();
  }
}
