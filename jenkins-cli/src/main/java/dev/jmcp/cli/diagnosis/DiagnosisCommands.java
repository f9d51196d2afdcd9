package dev.jmcp.cli.diagnosis;

import dev.jmcp.cli.command.Command;
import dev.jmcp.core.summary.AnalyzeLog;
import java.io.InputStream;
import java.util.List;

/** This subject's commands. */
public final class DiagnosisCommands {
  private DiagnosisCommands() {}

  public static List<Command> all() {
    return List.of(
        Command.of(AnalyzeLog.query(InputStream.nullInputStream()))
            .runs(run -> run.show(run.ask(AnalyzeLog.query(run.streams().in())))));
  }
}
