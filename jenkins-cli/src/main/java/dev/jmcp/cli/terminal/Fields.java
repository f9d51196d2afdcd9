package dev.jmcp.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Labels and their values, lined up. A null or empty value leaves its line out. */
public final class Fields {
  private record Field(String label, String value) {}

  private final Screen screen;
  private final List<Field> fields = new ArrayList<>();

  private Fields(Screen screen) {
    this.screen = screen;
  }

  public static Fields on(Screen screen) {
    return new Fields(screen);
  }

  /** Takes text, a number, a flag, a list, a duration or an instant, which is shown as an age. */
  public Fields add(String label, @Nullable Object value) {
    String text = screen.text(value);
    if (!text.isEmpty()) {
      fields.add(new Field(label, text));
    }
    return this;
  }

  public void print() {
    int width = fields.stream().mapToInt(field -> Text.width(field.label)).max().orElse(0);
    for (Field field : fields) {
      screen.hanging(Text.padRight(Style.DIM.on(field.label), width + 2), field.value);
    }
  }
}
