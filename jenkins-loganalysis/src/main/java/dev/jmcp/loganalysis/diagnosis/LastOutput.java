package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Role;
import org.jspecify.annotations.Nullable;

/** What a command printed last, which is the cause when no line reads as an error. */
final class LastOutput {
  private static final int MAX_SKIPPED = 400;
  private static final int MAX_LINES = Integer.getInteger("LLINES", 12);

  private LastOutput() {}

  static @Nullable Block upTo(Lines lines, long end, Green green) {
    Line last = lastTellingLine(lines, lines.at(end));
    if (last == null) {
      return null;
    }
    Line first = last;
    Line message = last;
    boolean hasOutput = !lines.hasRole(last, Role.COMMAND);
    for (int i = 1; i < MAX_LINES; i++) {
      Line above = lines.above(first);
      if (above == null || saysNothing(lines, above) || lines.hasRole(above, Role.PASSED)) {
        break;
      }
      boolean command = lines.hasRole(above, Role.COMMAND);
      if (hasOutput && (command || green.has(above))) {
        break;
      }
      hasOutput |= !command;
      first = above;
      message = first.weight() > 0 && first.weight() >= message.weight() ? first : message;
    }
    return new Block(lines.from(first, last), message, message);
  }

  /** Skips what says nothing, and the text that a wrapper brings along, such as a usage note. */
  private static @Nullable Line lastTellingLine(Lines lines, Line end) {
    Line line = end;
    for (int i = 0; line != null && i < MAX_SKIPPED; i++) {
      if (saysNothing(lines, line)) {
        line = lines.above(line);
        continue;
      }
      Line muting = lines.mutingLineAbove(line.number());
      if (muting == null
          || !muting.is(Role.WRAPPER)
          || !Blocks.around(lines, muting).covers(line.number())) {
        return line;
      }
      line = lines.above(muting);
    }
    return null;
  }

  private static boolean saysNothing(Lines lines, Line line) {
    return !hasLetterOrDigit(line.text().bare())
        || line.isMark()
        || line.is(Role.WRAPPER)
        || lines.isNoise(line);
  }

  private static boolean hasLetterOrDigit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isLetterOrDigit(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }
}
