package dev.jmcp.loganalysis.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LineCleanerTest {
  @Test
  void removesColoursLinksAndConsoleNotes() {
    assertThat(LineCleaner.clean("\033[1;31merror\033[0m\033(B: x\033[K")).isEqualTo("error: x");
    assertThat(LineCleaner.clean("\033]8;;file:///a\033\\a.c\033]8;;\007:3")).isEqualTo("a.c:3");
    assertThat(LineCleaner.clean("\033[8mha:////4Ab+c=\033[0m[Pipeline] sh"))
        .isEqualTo("[Pipeline] sh");
  }

  @Test
  void keepsWhatProgressLeftOnTheScreen() {
    assertThat(LineCleaner.clean("10%\r60%\r100%\r")).isEqualTo("100%");
    assertThat(LineCleaner.clean("done\r    \r")).isEqualTo("done");
  }

  @Test
  void removesTheTimestampsOfCiSystems() {
    assertThat(
            LineCleaner.cleanLines(
                """
            [2026-03-02T10:00:00.123Z]   text
            \uFEFF2026-03-02T10:00:00.1234567Z   text\r
            test\tRun tests\t2026-03-02T10:00:00.1234567Z   text
            2026-03-02T10:00:00.123456Z 01O   text
            10:00:00   text
            """))
        .hasSize(5)
        .containsOnly("  text");
  }

  @Test
  void keepsTimesThatBelongToTheText() {
    assertThat(LineCleaner.clean("10:00:00.123 [main] ERROR x")).startsWith("10:00");
    assertThat(LineCleaner.clean("2026-03-02T10:00:00Z\tERROR")).startsWith("2026");
  }
}
