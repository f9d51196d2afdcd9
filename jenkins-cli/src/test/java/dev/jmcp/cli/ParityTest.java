package dev.jmcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jmcp.cli.testing.McpClient;
import dev.jmcp.cli.testing.RecordedJenkins;
import dev.jmcp.cli.testing.Sample;
import dev.jmcp.cli.testing.Shell;
import dev.jmcp.core.Jmcp;
import dev.jmcp.core.Toolset;
import dev.jmcp.core.config.Config;
import dev.jmcp.core.query.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both fronts give the same answer to every query of the catalogue. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ParityTest {
  @AutoClose final RecordedJenkins jenkins = RecordedJenkins.start();
  private final Clock clock = Clock.fixed(jenkins.now(), ZoneOffset.UTC);

  @Test
  void everyQueryHasASample(@TempDir Path home) {
    // The tools that a setting switches on keep state in a server, and have no command.
    Config config = Config.load(Shell.in(home).environment());
    List<String> sampled = Sample.all().stream().map(sample -> sample.call().tool()).toList();
    assertThat(Toolset.allQueries())
        .filteredOn(query -> query.isOffered().test(config))
        .extracting(Query::name)
        .isSubsetOf(sampled);
  }

  @ParameterizedTest
  @MethodSource("dev.jmcp.cli.testing.Sample#all")
  void jsonEqualsTheToolResult(Sample sample, @TempDir Path temp) throws IOException {
    Path home = temp.resolve("home");
    Shell.Run command = shell(sample, home).run(sample.words("--json")).succeeded();

    Jmcp jmcp = new Jmcp(shell(sample, home).environment(), clock, Jmcp.Safeguards.ON);
    try (McpClient mcp = McpClient.start(jmcp, Toolset.values())) {
      JsonNode result = mcp.toolResult(sample.call().tool(), sample.call().arguments());
      assertThat(command.json()).isEqualTo(result.get("structuredContent"));
      assertThat(command.out()).isEqualTo(result.at("/content/0/text").asText() + "\n");
    }
  }

  @ParameterizedTest
  @MethodSource("dev.jmcp.cli.testing.Sample#all")
  void theViewShowsIt(Sample sample, @TempDir Path temp) throws IOException {
    Shell.Run run = shell(sample, temp.resolve("home")).terminal(80).run(sample.words());

    assertThat(run.succeeded().out())
        .isNotBlank()
        .doesNotContain("planted-", "Optional[")
        .doesNotContainPattern("[\\x{FDD0}-\\x{FDEF}]|\\bPT\\d+[HMS]\\b");
  }

  /** An empty home at the same path each time, as some queries write there and name the file. */
  private Shell shell(Sample sample, Path home) throws IOException {
    if (Files.exists(home)) {
      try (Stream<Path> files = Files.walk(home)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
    return Shell.in(home, jenkins, sample.user()).clock(clock);
  }
}
