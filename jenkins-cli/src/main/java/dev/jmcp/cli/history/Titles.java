package dev.jmcp.cli.history;

import dev.jmcp.cli.terminal.Screen;
import dev.jmcp.cli.terminal.Style;
import dev.jmcp.cli.terminal.Text;
import java.util.List;
import java.util.stream.Collectors;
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

  /** {@code #8, #5}. */
  static String numbers(List<Integer> builds) {
    return builds.stream().map(number -> "#" + number).collect(Collectors.joining(", "));
  }
}
