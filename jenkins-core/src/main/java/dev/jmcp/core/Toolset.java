package dev.jmcp.core;

import dev.jmcp.core.agents.AgentQueries;
import dev.jmcp.core.console.GetLogErrors;
import dev.jmcp.core.console.GetLogLines;
import dev.jmcp.core.console.GetStageLog;
import dev.jmcp.core.console.SearchLog;
import dev.jmcp.core.files.FileQueries;
import dev.jmcp.core.history.HistoryQueries;
import dev.jmcp.core.instances.ListInstances;
import dev.jmcp.core.jobconfig.JobConfigQueries;
import dev.jmcp.core.jobs.JobQueries;
import dev.jmcp.core.knowledge.KnowledgeQueries;
import dev.jmcp.core.query.Query;
import dev.jmcp.core.summary.GetBuildSummary;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The catalogue: every query, in the groups that help texts and {@code --toolsets} use. */
public enum Toolset {
  CORE("Diagnose a build"),
  BUILDS("Tests, Pipelines and history"),
  JOBS("Jobs"),
  CONFIG("Job configuration"),
  FILES("Artifacts and workspaces"),
  AGENTS("Agents, queue and controller"),
  KNOWLEDGE("Knowledge base");

  private final String title;

  Toolset(String title) {
    this.title = title;
  }

  /** A switch, not a field, so that a command loads only the groups up to its own. */
  public List<Query<?>> queries() {
    return switch (this) {
      case CORE ->
          List.of(
              GetBuildSummary.QUERY,
              GetStageLog.QUERY,
              GetLogErrors.QUERY,
              SearchLog.QUERY,
              GetLogLines.QUERY,
              ListInstances.QUERY);
      case BUILDS -> HistoryQueries.all();
      case JOBS -> JobQueries.all();
      case CONFIG -> JobConfigQueries.all();
      case FILES -> FileQueries.all();
      case AGENTS -> AgentQueries.all();
      case KNOWLEDGE -> KnowledgeQueries.all();
    };
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }

  public static List<Query<?>> allQueries() {
    return stream().toList();
  }

  public static Optional<Query<?>> find(Predicate<Query<?>> wanted) {
    return stream().filter(wanted).findFirst();
  }

  private static Stream<Query<?>> stream() {
    return Arrays.stream(values()).flatMap(toolset -> toolset.queries().stream());
  }
}
