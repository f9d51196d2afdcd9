package dev.jmcp.cli.terminal;

import org.jspecify.annotations.Nullable;

/** The first line of a view. */
public final class Titles {
  private Titles() {}

  /** {@code shop/api #6}, and then the details that are not null or empty. */
  public static void ofBuild(Screen screen, String job, int build, @Nullable Object... details) {
    of(screen, job + " #" + build, details);
  }

  public static void of(Screen screen, String subject, @Nullable Object... details) {
    screen.facts(Style.BOLD.on(subject), Text.join(Text.DOT, details));
  }

  /** The instance, and what there is to say about it. */
  public static void ofInstance(Screen screen, String instance, String summary) {
    screen.hanging(Style.BOLD.on(instance) + "  ", summary);
  }
}
