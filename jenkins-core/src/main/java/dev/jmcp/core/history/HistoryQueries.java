package dev.jmcp.core.history;

import dev.jmcp.core.query.Query;
import java.util.List;

/** This subject's part of the catalogue. */
public final class HistoryQueries {
  private HistoryQueries() {}

  public static List<Query<?>> all() {
    return List.of();
  }
}
