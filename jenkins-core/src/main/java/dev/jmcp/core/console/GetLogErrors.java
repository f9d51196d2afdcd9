package dev.jmcp.core.console;

import dev.jmcp.core.answer.Missing;
import dev.jmcp.core.answer.Omitted;
import dev.jmcp.core.logs.Analyzers;
import dev.jmcp.core.logs.BuildLog;
import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.Query;
import dev.jmcp.core.query.Request;
import dev.jmcp.core.target.BuildRef;
import dev.jmcp.loganalysis.diagnosis.ErrorGroup;
import dev.jmcp.loganalysis.diagnosis.ErrorGroups;
import dev.jmcp.loganalysis.rules.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every kind of error line in a console log, whether or not it failed the build. */
public final class GetLogErrors {
  static final Param<String> CATEGORY = Param.text("category", "Only this one of by_category");
  static final Param<Integer> MAX_GROUPS = Param.integer("max_groups", "Groups", 20).between(1, 60);
  static final Param<Boolean> INCLUDE_GENERIC =
      Param.flag("include_generic", "Also lines with a mere error word", false);
  static final Param<Integer> OFFSET =
      Param.integer("offset", "Groups to skip", 0).between(0, Integer.MAX_VALUE);

  public static final Query<Result> QUERY =
      Query.named("get_log_errors", "errors")
          .describedAs(
              "List all errors in a build's log, grouped and counted",
              "Use when the summary's causes do not explain the failure. Harmless errors are listed too.")
          .with(CATEGORY, MAX_GROUPS, INCLUDE_GENERIC, OFFSET)
          .onBuild(Result.class, GetLogErrors::run);

  /** The groups, surest first; {@code distinct} counts those that fit the filter. */
  public record Result(
      String instance,
      String job,
      int build,
      String result,
      long logLines,
      int distinct,
      List<Group> errors,
      List<CategoryCount> byCategory,
      List<Missing> missing,
      List<Omitted> omitted) {}

  /** Lines that differ only in times, ids and the like; {@code line} is the first. */
  public record Group(
      String message,
      long line,
      @Nullable Long lastLine,
      long count,
      String category,
      String severity) {}

  public record CategoryCount(String category, long groups) {}

  private GetLogErrors() {}

  private static Result run(Request request, BuildRef build) {
    BuildLog log = BuildLog.fetch(request, build);
    Missing.Parts missing = new Missing.Parts();
    log.scanned().warnings().forEach(warning -> missing.add("a log_analysis pattern", warning));
    Severity lowest = request.get(INCLUDE_GENERIC) ? Severity.LOW : Severity.WARN;
    ErrorGroups all =
        Analyzers.of(request).errorGroups(log.scanned(), log.masked().allLines(), lowest);
    Optional<String> category = request.find(CATEGORY);
    List<ErrorGroup> fitting =
        all.groups().stream()
            .filter(group -> category.map(group.category()::equalsIgnoreCase).orElse(true))
            .toList();
    int from = Math.min(request.get(OFFSET), fitting.size());
    int to = Math.min(from + request.get(MAX_GROUPS), fitting.size());

    List<Omitted> omitted =
        new ArrayList<>(Omitted.ifAny("groups", fitting.size() - to, request.again(OFFSET, to)));
    omitted.addAll(
        Omitted.ifAny(
            "error lines beyond the groups' limit; search_log finds them",
            all.ungroupedLines(),
            null));
    return new Result(
        build.job().instance(),
        build.job().fullName(),
        log.head().number(),
        log.head().status(),
        log.lineCount(),
        fitting.size(),
        fitting.subList(from, to).stream().map(GetLogErrors::shown).toList(),
        byCategory(all.groups()),
        missing.toList(),
        omitted);
  }

  private static Group shown(ErrorGroup group) {
    return new Group(
        group.message(),
        group.firstLine(),
        group.count() > 1 ? group.lastLine() : null,
        group.count(),
        group.category(),
        group.severity().label());
  }

  private static List<CategoryCount> byCategory(List<ErrorGroup> groups) {
    Map<String, Long> counts =
        groups.stream()
            .collect(
                Collectors.groupingBy(ErrorGroup::category, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(count -> new CategoryCount(count.getKey(), count.getValue()))
        .toList();
  }
}
