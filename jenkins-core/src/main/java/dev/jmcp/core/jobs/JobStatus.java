package dev.jmcp.core.jobs;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.call.Suggestions;
import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.Request;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The state of a job, or the result of a build. */
public enum JobStatus {
  SUCCESS,
  FAILURE,
  UNSTABLE,
  ABORTED,
  NOT_BUILT,
  BUILDING,
  DISABLED;

  static final Param<String> FILTER =
      Param.text(
          "status", "Comma list: SUCCESS,FAILURE,UNSTABLE,ABORTED,NOT_BUILT,BUILDING,DISABLED");

  public boolean isRed() {
    return this == FAILURE || this == UNSTABLE;
  }

  /** The statuses that the call asks for; empty if it does not filter. */
  static Set<JobStatus> wantedBy(Request request) {
    Set<JobStatus> wanted = EnumSet.noneOf(JobStatus.class);
    // Models also send a JSON list, with brackets and quotes.
    for (String word : request.find(FILTER).orElse("").split("[\\s,;|\\[\\]\"]+", -1)) {
      if (!word.isEmpty()) {
        wanted.add(named(word).orElseThrow(() -> unknown(word)));
      }
    }
    return wanted;
  }

  static Optional<JobStatus> named(String word) {
    String name = word.toUpperCase(Locale.ROOT).replace('-', '_');
    return Arrays.stream(values()).filter(status -> status.name().equals(name)).findFirst();
  }

  private static JmcpException unknown(String word) {
    List<String> names = Arrays.stream(values()).map(JobStatus::name).toList();
    return new JmcpException(
        ErrorKind.USAGE,
        "'"
            + word
            + "' is no status."
            + Suggestions.sentence(word, names)
            + " Use "
            + String.join(", ", names)
            + ".");
  }
}
