package dev.jmcp.core.jobs;

import dev.jmcp.core.query.Query;
import java.util.List;

/** This subject's part of the catalogue. */
public final class JobQueries {
  private JobQueries() {}

  public static List<Query<?>> all() {
    return List.of();
  }
}
