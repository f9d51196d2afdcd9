package dev.jmcp.core.jobs;

import dev.jmcp.core.query.Query;
import dev.jmcp.core.repositories.FindBuildsByCommit;
import dev.jmcp.core.repositories.FindJobsByScm;
import java.util.List;

/** This subject's part of the catalogue. */
public final class JobQueries {
  private JobQueries() {}

  public static List<Query<?>> all() {
    return List.of(
        FailuresOverview.QUERY,
        ListJobs.QUERY,
        GetJob.QUERY,
        RecentBuilds.QUERY,
        FindJobsByScm.QUERY,
        FindBuildsByCommit.QUERY,
        ListViews.QUERY);
  }
}
