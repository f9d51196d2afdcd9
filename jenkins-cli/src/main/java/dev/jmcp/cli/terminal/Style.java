package dev.jmcp.cli.terminal;

import dev.jmcp.loganalysis.masking.TerminalText;

/**
 * Colours and emphasis. Styled text carries Unicode noncharacters, which only a {@link Screen}
 * turns into escape sequences, so it can drop every sequence that was in the text itself.
 */
@SuppressWarnings("EnumOrdinal") // A marker never outlives the process.
public enum Style {
  PLAIN("0"),
  BOLD("1"),
  DIM("2"),
  RED("31"),
  GREEN("32"),
  YELLOW("33"),
  BLUE("34"),
  CYAN("36");

  private static final char FIRST_MARKER = 0xFDD0;
  private static final int COUNT = values().length;

  private final String code;

  Style(String code) {
    this.code = code;
  }

  /** The text in this style. Styles nest. */
  public String on(Object text) {
    String plain = text.toString();
    if (plain.isEmpty() || this == PLAIN) {
      return plain;
    }
    String end = PLAIN.marker();
    return marker() + plain.replace(end, end + marker()) + end;
  }

  static boolean isMarker(int c) {
    return c >= FIRST_MARKER && c < FIRST_MARKER + COUNT;
  }

  /** What a line that follows {@code text} must start with to go on in the same style. */
  static String openAfter(String text) {
    StringBuilder open = new StringBuilder();
    for (int i = text.lastIndexOf(FIRST_MARKER) + 1; i < text.length(); i++) {
      if (isMarker(text.charAt(i))) {
        open.append(text.charAt(i));
      }
    }
    return open.toString();
  }

  /** One line as the terminal gets it, ending in the plain style. */
  static String render(String styled, boolean inColour) {
    String text = openAfter(styled).isEmpty() ? styled : styled + PLAIN.marker();
    StringBuilder out = new StringBuilder(text.length());
    int from = 0;
    for (int i = 0; i < text.length(); i++) {
      if (isMarker(text.charAt(i))) {
        out.append(TerminalText.clean(text.substring(from, i)));
        if (inColour) {
          out.append("\033[").append(values()[text.charAt(i) - FIRST_MARKER].code).append('m');
        }
        from = i + 1;
      }
    }
    return out.append(TerminalText.clean(text.substring(from))).toString();
  }

  String marker() {
    return String.valueOf((char) (FIRST_MARKER + ordinal()));
  }
}
