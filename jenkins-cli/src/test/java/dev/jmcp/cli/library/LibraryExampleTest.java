package dev.jmcp.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryExampleTest {
  @Test
  void theExampleInTheDocsRunsWithoutTheFronts(@TempDir Path home)
      throws IOException, InterruptedException {
    String page = Files.readString(Path.of("../docs/library.md")).replace("\r\n", "\n");
    Path source = Files.writeString(home.resolve("Why.java"), block(page, "java"));
    Path output = home.resolve("output");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder program = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", source.toString());
    program.environment().put("CLASSPATH", librariesOnly());
    program.environment().put("JENKINS_MCP_HOME", home.toString());
    program.environment().put("JENKINS_MCP_CACHE_DIR", home.resolve("cache").toString());

    int exitCode =
        program.redirectErrorStream(true).redirectOutput(output.toFile()).start().waitFor();

    assertThat(output).content().containsOnlyOnce(block(page, "text").strip());
    assertThat(exitCode).isZero();
  }

  private static String block(String page, String language) {
    return StringUtils.substringBetween(page, "```" + language + "\n", "```");
  }

  private static String librariesOnly() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(
            entry -> !entry.matches(".*(jenkins-(cli|mcp).target|picocli|modelcontextprotocol).*"))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
