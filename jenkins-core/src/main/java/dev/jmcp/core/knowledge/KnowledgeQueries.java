package dev.jmcp.core.knowledge;

import dev.jmcp.core.query.Query;
import java.util.List;

/** This subject's part of the catalogue. */
public final class KnowledgeQueries {
  private KnowledgeQueries() {}

  public static List<Query<?>> all() {
    return List.of();
  }
}
