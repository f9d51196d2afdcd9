package dev.jmcp.core.testreport;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A build with the counts of its test report, which cost far less than the report. */
record TestedBuild(int number, boolean building, List<Action> actions) {

  record Job(List<TestedBuild> allBuilds) {}

  record Action(int failCount, int skipCount, int totalCount, @Nullable String urlName) {}

  /** Empty if it has no report. */
  Optional<Action> counts() {
    return actions.stream().filter(action -> "testReport".equals(action.urlName)).findFirst();
  }
}
