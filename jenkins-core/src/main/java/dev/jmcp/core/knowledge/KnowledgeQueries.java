package dev.jmcp.core.knowledge;

import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.Query;
import dev.jmcp.core.query.Request;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This subject's part of the catalogue. */
public final class KnowledgeQueries {
  private KnowledgeQueries() {}

  public static List<Query<?>> all() {
    return List.of(
        FindKnownIssues.QUERY,
        GetKnownIssue.QUERY,
        ListKnownIssues.QUERY,
        DraftKbEntry.QUERY,
        ProposeKbUpdate.QUERY);
  }

  /** The full name of the instance that the call names; null if it names none. */
  static @Nullable String namedInstance(Request request, Param<String> param) {
    return request.find(param).map(name -> request.instances().named(name).name()).orElse(null);
  }

  static Path localPath(Request request, String typed) {
    return request.context().environment().workingDir().resolve(typed).normalize();
  }
}
