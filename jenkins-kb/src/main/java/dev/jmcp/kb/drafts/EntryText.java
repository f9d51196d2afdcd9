package dev.jmcp.kb.drafts;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Writes any text into YAML, Markdown or a file name so that it stays text. */
final class EntryText {
  private static final int MAX_SLUG = 50;

  private EntryText() {}

  /** A YAML scalar on one line. Single quotes keep a regex readable. */
  static String quoted(String text) {
    boolean breaks = text.chars().anyMatch(c -> c < ' ' || c == 0x85 || c == 0x2028 || c == 0x2029);
    DumpSettings settings =
        DumpSettings.builder()
            .setDefaultScalarStyle(breaks ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.SINGLE_QUOTED)
            .setSplitLines(false)
            .build();
    return new Dump(settings).dumpToString(text).strip();
  }

  /** Nothing if the text is blank. */
  static String field(String name, String text) {
    return text.isBlank() ? "" : name + ": " + quoted(text.strip().replaceAll("\\s+", " ")) + "\n";
  }

  /** Nothing if there are no items. */
  static String list(String name, List<String> items) {
    return items.isEmpty() ? "" : name + ":\n" + listItems("  ", items);
  }

  static String listItems(String indent, List<String> items) {
    return items.stream()
        .map(item -> indent + "- " + quoted(item) + "\n")
        .collect(Collectors.joining());
  }

  /** The text can open no section and no comment of its own. */
  static String section(String heading, String text) {
    String escaped =
        text.strip().replaceAll("(?m)^(\\h*)##", "$1\\\\##").replace("<!--", "&lt;!--");
    return "\n## " + heading + "\n" + (escaped.isEmpty() ? "" : "\n" + escaped + "\n");
  }

  static String slug(String title) {
    String words =
        Normalizer.normalize(
                title.toLowerCase(Locale.ROOT).replace("ß", "ss"), Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^a-z0-9]+", " ")
            .strip();
    String slug = words.substring(0, Math.min(words.length(), MAX_SLUG)).strip().replace(' ', '-');
    return slug.isEmpty() ? "entry" : slug;
  }
}
