package dev.jmcp.loganalysis.rules;

/** What runners and multiplexers put before each line of a tool. No regex: this runs very often. */
final class Prefixes {
  private static final String ANNOTATION = "##[error]";
  private static final int MAX_LABEL = 60;

  private Prefixes() {}

  static int length(String line) {
    int start = line.startsWith(ANNOTATION) ? ANNOTATION.length() : 0;
    if (start == line.length()) {
      return start;
    }
    int end =
        switch (line.charAt(start)) {
          case '#' -> afterBuildKitStep(line, start);
          case '[' -> afterBracketedLabel(line, start);
          case ' ' -> afterBracketedLabel(line, skip(line, start, ' ', ' '));
          default -> afterServiceName(line, start);
        };
    return Math.max(start, end);
  }

  /** "#12 3.456 ". */
  private static int afterBuildKitStep(String line, int start) {
    int step = skip(line, start + 1, '0', '9');
    if (step == start + 1 || !line.startsWith(" ", step)) {
      return -1;
    }
    int seconds = skip(line, step + 1, '0', '9');
    if (seconds == step + 1 || !line.startsWith(".", seconds)) {
      return -1;
    }
    return afterSpace(line, skip(line, seconds + 1, '0', '9'));
  }

  /** "[linux] ", "[12:00:01] ", Ant's " [javac] ", and levels such as "[info] " too. */
  private static int afterBracketedLabel(String line, int start) {
    if (!line.startsWith("[", start)) {
      return -1;
    }
    int close = line.indexOf(']', start);
    return close < 0 || close - start > MAX_LABEL ? -1 : afterSpace(line, close + 1);
  }

  /** Compose's "web-1 | " and Turborepo's "web:build: ". */
  private static int afterServiceName(String line, int start) {
    int at = start;
    int colons = 0;
    while (at < line.length() && at - start < MAX_LABEL && isNamePart(line.charAt(at))) {
      colons += line.charAt(at++) == ':' ? 1 : 0;
    }
    if (at == start) {
      return -1;
    }
    if (colons == 0) {
      int bar = skip(line, at, ' ', ' ');
      boolean named = Character.isLetter(line.charAt(start)) && bar > at;
      return named && line.startsWith("|", bar) ? afterSpace(line, bar + 1) : -1;
    }
    boolean task = colons >= 2 && line.charAt(at - 1) == ':' && line.charAt(at - 2) >= 'a';
    return task ? afterSpace(line, at) : -1;
  }

  private static boolean isNamePart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '-' && c <= ':') || c == '_' || c == '@';
  }

  private static int afterSpace(String line, int at) {
    if (at == line.length()) {
      return at;
    }
    return line.charAt(at) == ' ' ? at + 1 : -1;
  }

  private static int skip(String line, int from, char lowest, char highest) {
    int at = from;
    while (at < line.length() && line.charAt(at) >= lowest && line.charAt(at) <= highest) {
      at++;
    }
    return at;
  }
}
