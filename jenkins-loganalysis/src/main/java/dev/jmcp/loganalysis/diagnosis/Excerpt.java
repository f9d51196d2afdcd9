package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** As much of a block as fits: the message with its neighbours, the start, the end, the rest. */
final class Excerpt {
  private static final int MESSAGE_CHARS = 1000;
  private static final int NEIGHBOUR_CHARS = 400;

  private static final int LINE_CHARS = 160;
  private static final int AROUND_MESSAGE = 3;
  private static final int AT_EACH_END = 2;

  private final List<Line> lines = new ArrayList<>();
  private final TreeMap<Integer, String> chosen = new TreeMap<>();
  private final Set<String> libraryFrames = new HashSet<>();
  private final ShownText shown;
  private final boolean foldsFrames;
  private final int messageIndex;
  private int room;

  Excerpt(Block block, ShownText shown, int maxChars) {
    Rule rule = block.anchor().rule();
    this.shown = shown;
    this.foldsFrames = rule != null && rule.shape().foldsFrames();
    int message = 0;
    for (Line line : block.lines()) {
      boolean isMessage = line.number() == block.message().number();
      message = isMessage ? lines.size() : message;
      if (isMessage || !line.isBlank()) {
        lines.add(line);
      }
    }
    this.messageIndex = message;
    chosen.put(message, shown.of(block.message(), Math.min(MESSAGE_CHARS, maxChars / 2)));
    room = maxChars;
    choose(message + 1, message + AROUND_MESSAGE);
    choose(0, AT_EACH_END - 1);
    choose(message - AROUND_MESSAGE, message - 1);
    choose(lines.size() - AT_EACH_END, lines.size() - 1);
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).weight() >= block.anchor().weight() && block.anchor().weight() > 0) {
        choose(i, i + 1);
      }
    }
    choose(0, lines.size() - 1);
  }

  private void choose(int from, int to) {
    for (int i = Math.max(0, from); i <= to && i < lines.size() && room > 0; i++) {
      if (!chosen.containsKey(i) && !isFolded(i)) {
        String text =
            shown.of(
                lines.get(i),
                Math.abs(i - messageIndex) <= AROUND_MESSAGE ? NEIGHBOUR_CHARS : LINE_CHARS);
        chosen.put(i, text);
        room -= text.length() + 2;
      }
    }
  }

  /** A library's frame is shown at most once. The frame that threw stays, whoever's it is. */
  private boolean isFolded(int index) {
    Line line = lines.get(index);
    return index > 0
        && line.isLibraryFrame()
        && lines.get(index - 1).isFrame()
        && (foldsFrames || !libraryFrames.add(line.text().bare()));
  }

  void addLinesTo(Set<String> texts) {
    for (int index : chosen.keySet()) {
      texts.add(lines.get(index).text().bare().strip());
    }
  }

  String text() {
    List<String> parts = new ArrayList<>();
    int next = 0;
    for (int index : chosen.keySet()) {
      addGap(parts, next, index);
      parts.add(chosen.get(index));
      next = index + 1;
    }
    addGap(parts, next, lines.size());
    return String.join("\n", parts);
  }

  private void addGap(List<String> parts, int from, int to) {
    if (from + 1 == to) {
      parts.add("[line " + lines.get(from).number() + " left out]");
    } else if (from < to) {
      parts.add(
          "[lines " + lines.get(from).number() + "-" + lines.get(to - 1).number() + " left out]");
    }
  }
}
