package dev.jmcp.cli.command;

import dev.jmcp.core.answer.Answer;
import dev.jmcp.core.client.Jenkins;
import dev.jmcp.core.client.JenkinsPath;
import dev.jmcp.core.query.Query;
import dev.jmcp.core.query.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code --web}: finds the page of a job or build, and opens it. */
final class Browser {
  /** Asking for the least shows which reading of the name exists. */
  record Probe(String url) {}

  record Page(String url) {}

  private Browser() {}

  static int open(Invocation invocation) {
    Query.Builder locate = Query.named("locate", invocation.command().name());
    Answer<Page> page =
        invocation.ask(
            invocation.command().scope() == Scope.BUILD
                ? locate.onBuild(Page.class, (request, it) -> page(it.jenkins(), it.path()))
                : locate.onJob(Page.class, (request, it) -> page(it.jenkins(), it.path())));
    int exitCode = invocation.show(page, (found, screen) -> screen.line(found.url()));
    String browser = invocation.environment().variables().getOrDefault("BROWSER", "").strip();
    List<String> opener = new ArrayList<>(browser.isEmpty() ? systemOpener() : List.of(browser));
    opener.add(page.value().url());
    try {
      new ProcessBuilder(opener)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      invocation
          .notes()
          .paragraph("'" + opener.get(0) + "' did not start. Open the link, or set BROWSER.");
    }
    return exitCode;
  }

  /** The link is built from the configured address, never taken from Jenkins' answer. */
  private static Page page(Jenkins jenkins, JenkinsPath path) {
    var unused = jenkins.get(path, Probe.class);
    return new Page(jenkins.link(path));
  }

  private static List<String> systemOpener() {
    String system = System.getProperty("os.name");
    if (system.startsWith("Windows")) {
      return List.of("rundll32", "url.dll,FileProtocolHandler");
    }
    return List.of(system.startsWith("Mac") ? "open" : "xdg-open");
  }
}
