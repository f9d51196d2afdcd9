package dev.jmcp.cli.terminal;

import dev.jmcp.core.call.Progress;
import java.time.Clock;

/**
 * Shows how far a long call has come: on one line that is rewritten in a terminal, else on a new
 * line now and then. A quick call shows nothing.
 */
public final class ProgressLine implements Progress, AutoCloseable {
  private static final long FIRST_AFTER_MILLIS = 500;
  private static final long TERMINAL_MILLIS = 100;
  private static final long PIPE_MILLIS = 5000;
  private static final int BAR = 20;

  private final Output output;
  private final Clock clock;
  private long dueAt;
  private int shownWidth;

  public ProgressLine(Output output, Clock clock) {
    this.output = output;
    this.clock = clock;
    this.dueAt = clock.millis() + (output.isTerminal() ? FIRST_AFTER_MILLIS : PIPE_MILLIS);
  }

  @Override
  public synchronized void report(String phase, long done, long total) {
    long now = clock.millis();
    if (now < dueAt) {
      return;
    }
    dueAt = now + (output.isTerminal() ? TERMINAL_MILLIS : PIPE_MILLIS);
    String amount = done == 0 ? "" : Figures.number(done);
    String bar = "";
    if (total > 0) {
      amount = Math.min(100, done * 100 / total) + "%";
      bar = Figures.bar((double) done, (double) total, BAR);
    }
    if (output.isTerminal()) {
      rewrite(Text.clip(Text.join("  ", phase, amount, bar), output.width() - 1));
    } else {
      output.line(Text.join("  ", phase, amount));
      output.flush();
    }
  }

  @Override
  public synchronized void close() {
    dueAt = Long.MAX_VALUE;
    if (shownWidth > 0) {
      rewrite("");
    }
  }

  private void rewrite(String text) {
    output.write("\r" + Style.render(Text.padRight(text, shownWidth), false) + "\r");
    output.flush();
    shownWidth = Text.width(text);
  }
}
