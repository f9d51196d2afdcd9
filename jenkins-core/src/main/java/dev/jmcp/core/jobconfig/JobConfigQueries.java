package dev.jmcp.core.jobconfig;

import dev.jmcp.core.query.Query;
import java.util.List;

/** This subject's part of the catalogue. */
public final class JobConfigQueries {
  private JobConfigQueries() {}

  public static List<Query<?>> all() {
    return List.of(
        GetJobConfig.QUERY, GetJobConfigHistory.QUERY, DiffJobConfig.QUERY, ReadManagedFile.QUERY);
  }
}
