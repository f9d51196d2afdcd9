package dev.jmcp.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jmcp.cli.Cli;
import dev.jmcp.cli.command.Streams;
import dev.jmcp.cli.testing.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipesTest {
  @TempDir Path home;

  @Test
  void onlyATerminalGetsColour() {
    String[] summary = {"summary", "shop/api/3"};
    assertThat(Shell.in(home).terminal(80).text(summary)).contains("\033[31m");
    assertThat(Shell.in(home).terminal(80).with("NO_COLOR", "1").text(summary))
        .doesNotContain("\033");
    assertThat(Shell.in(home).terminal(80).with("TERM", "dumb").text(summary))
        .doesNotContain("\033");
    assertThat(Shell.in(home).text(summary)).doesNotContain("\033", "…");
  }

  @Test
  void aClosedPipeIsNoError() {
    assertThat(failingWith("Broken pipe", "log shop/approve --json"))
        .isEqualTo(new Shell.Run(0, "", ""));
    assertThat(failingWith("The pipe is being closed", "summary shop/api/4"))
        .isEqualTo(new Shell.Run(0, "", ""));
  }

  @Test
  void aClosedPipeDoesNotTurnARedBuildGreen() {
    assertThat(failingWith("Broken pipe", "summary shop/api/6 --exit-status").exitCode()).isOne();
    assertThat(failingWith("Broken pipe", "summary shop/absent --json").exitCode()).isEqualTo(4);
  }

  @Test
  void aFullDiskIsAnError() {
    Shell.Run run = failingWith("No space left on device", "summary shop/api/6 --json");
    assertThat(run.exitCode()).isEqualTo(11);
    assertThat(run.err()).contains("No space left on device");
  }

  private Shell.Run failingWith(String message, String line) {
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(message);
          }
        };
    var err = new ByteArrayOutputStream();
    Streams streams = new Streams(InputStream.nullInputStream(), out, err, Set.of(), 0);
    int exitCode =
        Cli.run(Shell.words(line), streams, Shell.in(home).environment(), Clock.systemUTC());
    return new Shell.Run(exitCode, "", err.toString(UTF_8));
  }
}
