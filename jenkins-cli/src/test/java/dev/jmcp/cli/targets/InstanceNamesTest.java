package dev.jmcp.cli.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jmcp.cli.testing.RecordedJenkins;
import dev.jmcp.cli.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class InstanceNamesTest {
  @RegisterExtension final RecordedJenkins jenkins = RecordedJenkins.start();

  @Test
  void anInstanceCalledAllCanBeNamed(@TempDir Path home) throws IOException {
    Shell shell =
        Shell.in(home, jenkins, "reader")
            .with("JENKINS_ALL_USER", "reader")
            .with("JENKINS_ALL_TOKEN", "reader-token");
    Files.writeString(
        home.resolve("config/jenkins_instances.yaml"),
        "  all:\n    url: " + jenkins.url() + "\n",
        StandardOpenOption.APPEND);

    assertThat(shell.json("failures", "--instance", "all").path("instances")).hasSize(1);
    assertThat(shell.json("failures").path("instances")).hasSize(2);
  }
}
