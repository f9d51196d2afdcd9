package dev.jmcp.core.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jmcp.core.builds.BuildHead;
import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.call.Work;
import dev.jmcp.core.config.Config;
import dev.jmcp.core.query.Context;
import dev.jmcp.core.query.Request;
import dev.jmcp.core.targets.BuildRef;
import dev.jmcp.loganalysis.scan.ScannedLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Gets logs with as little waiting as is safe: from the cache, or scanned while they download. */
final class LogStore {
  /** A build that ended this long ago had a whole log, however far two clocks differ. */
  private static final Duration SETTLED = Duration.ofMinutes(5);

  private static final Duration POLL = Duration.ofMillis(10);

  private final Context context;
  private final LogCache cache;
  private final Set<String> downloading = ConcurrentHashMap.newKeySet();

  private LogStore(Context context) {
    Config config = context.config();
    this.context = context;
    this.cache = new LogCache(config.cacheDir(), config.cacheMaxBytes());
  }

  static LogStore of(Context context) {
    return context.configured(LogStore.class, LogStore::new);
  }

  BuildLog fetch(Request request, BuildRef asked, Supplier<BuildHead> head, boolean isHeadKnown) {
    BuildRef build = asked.number().isPresent() ? asked : asked.pinned(head.get().number());
    String key = key(build);
    // Calls that want the same log wait for one download.
    while (!downloading.add(key)) {
      request.work().pause(POLL);
    }
    try {
      if (!cache.mayHold(key)) {
        return download(request, build, key, head, isHeadKnown || asked.number().isEmpty());
      }
      return cached(request, build, key, head.get())
          .orElseGet(() -> download(request, build, key, head, true));
    } finally {
      downloading.remove(key);
    }
  }

  /** A folder for a download, which goes when the call ends unless it has been renamed. */
  Path temporary(Work work) throws IOException {
    return during(work, cache.newTemporary());
  }

  private static Path during(Work work, Path folder) {
    var unused = work.onClose(() -> LogCache.discard(folder));
    return folder;
  }

  private Optional<BuildLog> cached(Request request, BuildRef build, String key, BuildHead head) {
    return head.isRunning()
        ? Optional.empty()
        : cache
            .find(key, head.timestamp())
            .flatMap(entry -> open(request, build, head, entry, false));
  }

  private Optional<BuildLog> open(
      Request request, BuildRef build, BuildHead head, Path folder, boolean isTemporary) {
    try {
      ScannedLog scanned = Analyzers.of(context).open(folder);
      return Optional.of(new BuildLog(request, build, head, scanned, folder, isTemporary));
    } catch (IOException | UncheckedIOException e) {
      // Corrupt, or being evicted by another process.
      LogCache.discard(folder);
      return Optional.empty();
    }
  }

  /**
   * Downloads, scans and, if the build has ended, keeps the log.
   *
   * @param isHeadKnown whether Jenkins described the build before the download began
   */
  private BuildLog download(
      Request request,
      BuildRef build,
      String key,
      Supplier<BuildHead> pendingHead,
      boolean isHeadKnown) {
    Work work = request.work();
    try {
      try {
        return downloadTo(temporary(work), request, build, key, pendingHead, isHeadKnown);
      } catch (IOException | UncheckedIOException e) {
        // The cache's disk is full, or another process has evicted the new entry.
        work.checkOpen();
        Path elsewhere = during(work, LogCache.newTemporaryElsewhere());
        return downloadTo(elsewhere, request, build, key, pendingHead, isHeadKnown);
      }
    } catch (IOException | UncheckedIOException e) {
      work.checkOpen();
      throw cannotStore(e);
    }
  }

  private BuildLog downloadTo(
      Path folder,
      Request request,
      BuildRef build,
      String key,
      Supplier<BuildHead> pendingHead,
      boolean isHeadKnown)
      throws IOException {
    BuildHead head;
    boolean isWhole;
    boolean mayKeep;
    Downloads.Opened download =
        Downloads.open(request, build.jenkins(), build.path().resolve("consoleText"), null);
    try (InputStream in = download.stream();
        ScannedLog scanned = Analyzers.of(context).ingest(in, folder)) {
      head = pendingHead.get();
      isWhole = isHeadKnown || head.isRunning() || hasSettled(head) || endsWithResult(scanned);
      mayKeep = !head.isRunning() && (download.headers().marksEnd() || endsWithResult(scanned));
    } catch (IOException | RuntimeException e) {
      LogCache.discard(folder);
      throw e;
    }
    if (!isWhole) {
      // The build ended between the two requests.
      LogCache.discard(folder);
      return download(request, build, key, pendingHead, true);
    }
    Optional<Path> entry = mayKeep ? cache.keep(folder, key, head.timestamp()) : Optional.empty();
    return open(request, build, head, entry.orElse(folder), entry.isEmpty())
        .orElseThrow(() -> new IOException("it was removed at once"));
  }

  JmcpException cannotStore(Exception cause) {
    return new JmcpException(
        ErrorKind.LOCAL_FILE,
        "Cannot store the log in "
            + context.config().cacheDir()
            + ": "
            + cause.getMessage()
            + ". Free some space, or set JENKINS_MCP_CACHE_DIR.");
  }

  private boolean hasSettled(BuildHead head) {
    return context.clock().millis() - head.timestamp() - head.duration() > SETTLED.toMillis();
  }

  private static boolean endsWithResult(ScannedLog scanned) {
    return scanned.log().read(scanned.log().allLines().tail(1)).stream()
        .anyMatch(line -> line.text().startsWith("Finished: "));
  }

  /** The identity covers the controller and the user, so no one gets another's log. */
  private static String key(BuildRef build) {
    String name = build.jenkins().instance().identity() + "\n" + build.path().encoded();
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}
