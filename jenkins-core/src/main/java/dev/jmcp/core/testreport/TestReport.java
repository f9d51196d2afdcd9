package dev.jmcp.core.testreport;

import dev.jmcp.core.client.Tree;
import dev.jmcp.core.target.BuildRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads the failed cases out of a test report. Jenkins cannot filter them, so ask only if any. */
public final class TestReport {
  /** Room for any real stack trace, but not for one that overflowed. */
  private static final int LONGEST_TEXT = 30_000;

  record Report(List<Suite> suites, List<ChildReport> childReports) {}

  /** Matrix and Maven builds have one report per cell or module. */
  record ChildReport(@Nullable Child child, @Nullable ChildResult result) {}

  record Child(@Nullable String fullDisplayName) {}

  record ChildResult(List<Suite> suites) {}

  record Suite(List<Case> cases, List<String> enclosingBlockNames) {}

  record Case(
      @Nullable String className,
      @Nullable String name,
      @Nullable String status,
      int age,
      int failedSince,
      @Nullable String errorDetails,
      @Nullable String errorStackTrace) {
    Case {
      errorDetails = bounded(errorDetails);
      errorStackTrace = bounded(errorStackTrace);
    }

    boolean hasFailed() {
      return "FAILED".equals(status) || "REGRESSION".equals(status);
    }
  }

  private TestReport() {}

  /** The first {@code most} failures. The other cases are dropped as they arrive. */
  public static List<FailedTest> failures(BuildRef build, int most) {
    AtomicInteger kept = new AtomicInteger();
    Report report =
        build
            .jenkins()
            .get(
                build.path().resolve("testReport"),
                Tree.of(Report.class),
                Record.class,
                record ->
                    record instanceof Case test
                        ? test.hasFailed() && kept.getAndIncrement() < most
                        : !(record instanceof Suite suite && suite.cases.isEmpty()));
    List<FailedTest> failures = new ArrayList<>();
    report.suites.forEach(suite -> add(suite, null, failures));
    for (ChildReport child : report.childReports) {
      if (child.result != null) {
        String name = child.child == null ? null : child.child.fullDisplayName;
        child.result.suites.forEach(suite -> add(suite, name, failures));
      }
    }
    return failures;
  }

  private static void add(Suite suite, @Nullable String childName, List<FailedTest> failures) {
    // Jenkins lists the blocks from the inside out.
    List<String> blocks = new ArrayList<>(suite.enclosingBlockNames.stream().distinct().toList());
    Collections.reverse(blocks);
    String stage = blocks.isEmpty() ? childName : String.join(" > ", blocks);
    for (Case test : suite.cases) {
      failures.add(
          new FailedTest(
              orEmpty(test.className),
              orEmpty(test.name),
              orEmpty(test.status),
              stage,
              test.age,
              test.failedSince,
              orEmpty(test.errorDetails),
              orEmpty(test.errorStackTrace)));
    }
  }

  private static String orEmpty(@Nullable String text) {
    return Objects.requireNonNullElse(text, "");
  }

  /** Cuts between words, so that no secret is halved before it is masked. */
  private static @Nullable String bounded(@Nullable String text) {
    if (text == null || text.length() <= LONGEST_TEXT) {
      return text;
    }
    int end = Math.max(text.lastIndexOf('\n', LONGEST_TEXT), text.lastIndexOf(' ', LONGEST_TEXT));
    return text.substring(0, Math.max(end, 0)) + " [cut]";
  }
}
