package dev.jmcp.core.jobs;

import dev.jmcp.core.answer.Omitted;
import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.Request;
import java.util.List;

/** Notes on what a list's limit leaves out. */
public final class Limits {
  private Limits() {}

  /**
   * Nothing if all {@code total} items fit. Otherwise the call with a higher limit or, at the
   * highest, the names of the {@code filters} that narrow the list.
   */
  public static List<Omitted> past(
      Request request, Param<Integer> limit, String what, int total, String filters) {
    return request.beyond(limit, what, total, filters);
  }
}
