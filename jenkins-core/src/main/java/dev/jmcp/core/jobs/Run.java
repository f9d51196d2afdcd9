package dev.jmcp.core.jobs;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The least about a build that a list needs, as Jenkins exports it. */
public record Run(
    int number, @Nullable JobStatus result, boolean building, long timestamp, long duration) {

  public JobStatus status() {
    return building || result == null ? JobStatus.BUILDING : result;
  }

  public Instant started() {
    return Instant.ofEpochMilli(timestamp);
  }

  /** Null while it runs. */
  public @Nullable Duration took() {
    return status() == JobStatus.BUILDING ? null : Duration.ofMillis(duration);
  }

  /** Whether it ended at or after this moment, or still runs. */
  public boolean reaches(Instant moment) {
    return status() == JobStatus.BUILDING || timestamp + duration >= moment.toEpochMilli();
  }
}
