package dev.jmcp.cli;

import dev.jmcp.cli.agents.AgentCommands;
import dev.jmcp.cli.command.Command;
import dev.jmcp.cli.diagnosis.DiagnosisCommands;
import dev.jmcp.cli.files.FileCommands;
import dev.jmcp.cli.history.HistoryCommands;
import dev.jmcp.cli.instances.InstanceCommands;
import dev.jmcp.cli.jobconfig.JobConfigCommands;
import dev.jmcp.cli.jobs.JobCommands;
import dev.jmcp.cli.kb.KnowledgeCommands;
import dev.jmcp.cli.metrics.MetricsCommands;
import dev.jmcp.cli.setup.SetupCommands;
import dev.jmcp.core.Toolset;
import java.util.List;

/** The packages that have commands, in the order of the help text. */
enum Subject {
  DIAGNOSIS(Toolset.CORE.title()),
  HISTORY(Toolset.BUILDS.title()),
  JOBS(Toolset.JOBS.title()),
  JOB_CONFIG(Toolset.CONFIG.title()),
  FILES(Toolset.FILES.title()),
  AGENTS(Toolset.AGENTS.title()),
  METRICS(Toolset.AGENTS.title()),
  KNOWLEDGE(Toolset.KNOWLEDGE.title()),
  SETUP("Set up"),
  INSTANCES("Set up"),
  SERVER("Set up");

  private final String heading;

  Subject(String heading) {
    this.heading = heading;
  }

  String heading() {
    return heading;
  }

  /** A switch, not a field, so that a command loads only the subjects up to its own. */
  List<Command> commands() {
    return switch (this) {
      case DIAGNOSIS -> DiagnosisCommands.all();
      case HISTORY -> HistoryCommands.all();
      case JOBS -> JobCommands.all();
      case JOB_CONFIG -> JobConfigCommands.all();
      case FILES -> FileCommands.all();
      case AGENTS -> AgentCommands.all();
      case METRICS -> MetricsCommands.all();
      case KNOWLEDGE -> KnowledgeCommands.all();
      case SETUP -> SetupCommands.all();
      case INSTANCES -> InstanceCommands.all();
      case SERVER -> List.of(Serve.command());
    };
  }
}
