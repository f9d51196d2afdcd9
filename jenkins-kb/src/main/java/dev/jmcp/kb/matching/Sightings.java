package dev.jmcp.kb.matching;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How many logs each entry has matched, and when it last did. Each log leaves one empty file in the
 * entry's folder, so it counts once and processes need no lock.
 */
public final class Sightings {
  private final Path folder;

  public record Count(int logs, @Nullable Instant last) {}

  /** The folder belongs to one knowledge base. */
  public Sightings(Path folder) {
    this.folder = folder;
  }

  /** {@code log} is any text that tells this log from others. */
  public void record(String id, String log, Instant now) throws IOException {
    Path entry = Files.createDirectories(folder.resolve(id));
    Path mark = Files.write(entry.resolve(Integer.toHexString(log.hashCode())), new byte[0]);
    Files.setLastModifiedTime(mark, FileTime.from(now));
  }

  public Count of(String id) {
    File[] marks = folder.resolve(id).toFile().listFiles();
    if (marks == null || marks.length == 0) {
      return new Count(0, null);
    }
    long last = Arrays.stream(marks).mapToLong(File::lastModified).max().orElseThrow();
    return new Count(marks.length, Instant.ofEpochSecond(last / 1000));
  }
}
