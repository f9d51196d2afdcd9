package dev.jmcp.core.history;

import dev.jmcp.core.query.Query;
import dev.jmcp.core.running.GetPendingInputs;
import dev.jmcp.core.running.WaitForBuild;
import dev.jmcp.core.sources.GetPipelineInfo;
import dev.jmcp.core.testreport.GetTestFailures;
import java.util.List;

/** This subject's part of the catalogue. */
public final class HistoryQueries {
  private HistoryQueries() {}

  public static List<Query<?>> all() {
    return List.of(
        GetTestFailures.QUERY,
        CompareBuilds.QUERY,
        RecurringErrors.QUERY,
        GetPipelineInfo.QUERY,
        GetPendingInputs.QUERY,
        WaitForBuild.QUERY);
  }
}
