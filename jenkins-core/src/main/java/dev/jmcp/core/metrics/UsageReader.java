package dev.jmcp.core.metrics;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.jmcp.core.answer.Missing;
import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.call.Pending;
import dev.jmcp.core.client.Jenkins;
import dev.jmcp.core.client.JenkinsPath;
import dev.jmcp.core.client.Range;
import dev.jmcp.core.client.Tree;
import dev.jmcp.core.jobs.JobFields;
import dev.jmcp.core.jobs.JobStatus;
import dev.jmcp.core.jobs.JobWalk;
import dev.jmcp.core.jobs.OlderBuilds;
import dev.jmcp.core.jobs.Run;
import dev.jmcp.core.jobs.Sweep;
import dev.jmcp.core.query.Request;
import dev.jmcp.core.target.JobName;
import dev.jmcp.core.target.Links;
import dev.jmcp.loganalysis.masking.Masker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads from Jenkins the builds that ran in a period. */
final class UsageReader {
  private static final int FIRST_BUILDS = 10;
  private static final int MOST_BUILDS = 500_000;
  private static final int MOST_LISTED = 20_000;

  record Item(
      @JsonProperty("_class") @Nullable String type,
      @Nullable String name,
      @Nullable String color,
      @Range(to = FIRST_BUILDS) List<Build> builds,
      @Range(to = JobFields.MOST_IN_FOLDER) List<Item> jobs)
      implements JobFields.Item<Item> {}

  record History(List<Build> allBuilds) {}

  record Build(
      int number,
      @Nullable JobStatus result,
      boolean building,
      long timestamp,
      long duration,
      List<QueueTimes> actions) {
    Run run() {
      return new Run(number, result, building, timestamp, duration);
    }
  }

  /** The Metrics plugin's action. Stage View's {@code queueDurationMillis} is no queue time. */
  record QueueTimes(@Nullable Long queuingDurationMillis, @Nullable Long queuingTimeMillis) {}

  record Nodes(int totalExecutors) {}

  record Queue(@Range(to = MOST_LISTED) List<Queued> items) {}

  record Queued(long inQueueSince, @Nullable Task task) {}

  record Task(@Nullable String url) {}

  /** {@code isWhole} is false if older builds may also reach into the period. */
  private record Found(JobName name, RawUsage.Job job, boolean isWhole) {}

  private final Request request;
  private final Jenkins jenkins;
  private final JobWalk walk;
  private final Period period;
  private final long now;
  private final AtomicInteger kept = new AtomicInteger();

  UsageReader(Request request, Jenkins jenkins, Period period) {
    this.request = request;
    this.walk = JobWalk.start(request, jenkins);
    this.jenkins = walk.top().jenkins();
    this.period = period;
    this.now = request.context().clock().millis();
  }

  RawUsage read() {
    JenkinsPath root = JenkinsPath.root();
    Pending<Nodes> nodes = request.fork(() -> jenkins.get(root.resolve("computer"), Nodes.class));
    Pending<Queue> queue = request.fork(() -> jenkins.get(root.resolve("queue"), Queue.class));
    List<Found> first =
        walk.read(
            new JobFields<>(Item.class, 500, UsageReader::isWorthKeeping, this::found, false));
    Map<JobName, RawUsage.Job> jobs = new LinkedHashMap<>();
    first.forEach(found -> jobs.put(found.name, found.job));
    List<Found> open = first.stream().filter(found -> !found.isWhole).toList();
    Sweep.map(request, "Reading builds on " + walk.top().instance(), open, this::whole)
        .forEach(found -> jobs.put(found.name, found.job));
    Integer executors =
        walk.attempt("number of executors", nodes::join).map(Nodes::totalExecutors).orElse(null);
    List<Long> queued =
        walk.attempt("queue", queue::join).map(q -> waiting(q, jobs.keySet())).orElse(List.of());
    Masker masker = request.masker();
    return new RawUsage(
        RawUsage.FORMAT,
        walk.top().instance(),
        masker.mask(walk.top().fullName()),
        period.from().toEpochMilli(),
        period.to().toEpochMilli(),
        period.zone().getId(),
        executors,
        walk.excludedCount(),
        queued,
        walk.missing().toList().stream()
            .map(part -> new Missing(masker.mask(part.what()), masker.mask(part.why())))
            .toList(),
        jobs.values().stream()
            .filter(job -> job.hasDiscarded() || !job.builds().isEmpty())
            .toList());
  }

  private static boolean isWorthKeeping(Object record) {
    return !(record instanceof QueueTimes times && times.queuingDurationMillis == null);
  }

  /** A Pipeline that waits for an agent is left out, since it already counts as running. */
  private static List<Long> waiting(Queue queue, Set<JobName> jobs) {
    return queue.items.stream()
        .filter(
            item ->
                Links.returned(item.task == null ? null : item.task.url)
                    .filter(link -> link.build() == null && jobs.contains(link.job()))
                    .isPresent())
        .map(Queued::inQueueSince)
        .toList();
  }

  private Found found(JobName name, Item item) {
    List<Build> builds = item.builds;
    boolean isWhole =
        builds.size() < FIRST_BUILDS
            || !OlderBuilds.goesOn(builds.get(builds.size() - 1).run(), period.from());
    String type = String.valueOf(item.type);
    return new Found(
        name,
        new RawUsage.Job(
            request.masker().mask(name.fullName()),
            type.endsWith("WorkflowJob"),
            type.endsWith("MatrixProject"),
            isWhole && hasGaps(builds),
            inPeriod(builds)),
        isWhole);
  }

  private Found whole(Found first) {
    OlderBuilds.Source<Build> pages =
        (from, to) ->
            jenkins.get(
                    first.name.path(),
                    Tree.of(History.class).range("allBuilds", from, to),
                    Object.class,
                    UsageReader::isWorthKeeping)
                .allBuilds;
    RawUsage.Job job = first.job;
    return OlderBuilds.back(walk, first.name, period.from(), pages, Build::run)
        .map(
            builds -> {
              kept.addAndGet(-job.builds().size());
              return new RawUsage.Job(
                  job.job(), job.pipeline(), job.matrix(), hasGaps(builds), inPeriod(builds));
            })
        .map(all -> new Found(first.name, all, true))
        .orElse(first);
  }

  /** Whether numbers are absent below a build that started in or after the period. */
  private boolean hasGaps(List<Build> newestFirst) {
    for (int i = 0; i < newestFirst.size(); i++) {
      Build build = newestFirst.get(i);
      Build older = i + 1 < newestFirst.size() ? newestFirst.get(i + 1) : null;
      if (build.timestamp >= period.from().toEpochMilli()
          && build.number - (older == null ? 0 : older.number) > 1
          && (older == null || older.timestamp < period.to().toEpochMilli())) {
        return true;
      }
    }
    return false;
  }

  private List<RawUsage.Build> inPeriod(List<Build> builds) {
    List<RawUsage.Build> chosen = new ArrayList<>();
    for (Build build : builds) {
      Optional<QueueTimes> times = build.actions.stream().findFirst();
      Optional<Integer> before =
          times.map(QueueTimes::queuingDurationMillis).map(UsageReader::capped);
      Run run = build.run();
      if (run.reaches(period.from())
          && run.timestamp() - before.orElse(0) < period.to().toEpochMilli()) {
        chosen.add(
            new RawUsage.Build(
                run.number(),
                run.status(),
                run.timestamp(),
                run.took() == null ? Math.max(0, now - run.timestamp()) : run.duration(),
                before.orElse(null),
                times
                    .map(QueueTimes::queuingTimeMillis)
                    .map(UsageReader::capped)
                    .or(() -> before)
                    .orElse(null)));
      }
    }
    if (kept.addAndGet(chosen.size()) > MOST_BUILDS) {
      throw new JmcpException(
          ErrorKind.LIMIT,
          "More than " + MOST_BUILDS + " builds ran in the period. Name a folder or fewer days.");
    }
    return List.copyOf(chosen);
  }

  /** An int holds 24 days, and halves the memory of a long history. */
  private static int capped(long millis) {
    return (int) Math.max(0, Math.min(millis, Integer.MAX_VALUE));
  }
}
