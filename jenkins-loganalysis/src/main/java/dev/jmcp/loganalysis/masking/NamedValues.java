package dev.jmcp.loganalysis.masking;

import java.util.Locale;

/** Finds secret names in a text, and has the notation around each one read. */
final class NamedValues {
  private static final int MAX_NAME_LENGTH = 120;

  /** Has a bit for each run of three letters that starts like a stem. */
  private static final long[] STEMS = new long[(1 << 15) / Long.SIZE];

  static {
    for (String stem : SecretName.STEMS.split(" ", -1)) {
      int firstTwo = roll(roll(0, stem.charAt(0)), stem.charAt(1));
      for (char third = 0; third < 32; third++) {
        if (stem.length() == 2 || third == (stem.charAt(2) & 31)) {
          int hash = roll(firstTwo, third);
          STEMS[hash >> 6] |= 1L << hash;
        }
      }
    }
  }

  private NamedValues() {}

  private static int roll(int hash, char c) {
    return ((hash << 5) | (c & 31)) & 0x7fff;
  }

  static void find(Text text) {
    int hash = 0;
    for (int i = 0; i <= text.length(); i++) {
      hash = roll(hash, text.at(i));
      if ((STEMS[hash >> 6] & (1L << hash)) != 0 && Text.isNameChar(text.at(i - 1))) {
        int start = text.nameStart(i - 1);
        int end = text.runEnd(i - 1, "_-.");
        i = end - start > MAX_NAME_LENGTH ? end : Math.max(end, read(text, start, end) - 1);
        hash = 0;
      }
    }
  }

  static boolean hasSecretName(Text text) {
    for (int start = 0; start < text.length(); start++) {
      int end = text.runEnd(start, "_-.");
      // In a sentence, a word and a space follow the name.
      boolean prose = text.at(end) == ' ' && Text.isAlphanumeric(text.at(end + 1));
      if (end - start > 2
          && end - start <= MAX_NAME_LENGTH
          && !(prose && text.at(start - 1) == ' ')) {
        String word = text.slice(start, end);
        if (!word.equals("PASS")
            && (SecretName.of(word) != null || word.equalsIgnoreCase(SecretName.KEY))) {
          return true;
        }
      }
      start = end;
    }
    return false;
  }

  private static int read(Text text, int start, int end) {
    if (text.has(start - Redactions.MARK.length(), Redactions.MARK)
        || !text.isAny(end, " \t\n=:<>&\"'\\(]%")) {
      return end;
    }
    String word = text.slice(start, end);
    String lower = word.toLowerCase(Locale.ROOT);
    if (lower.equals("bearer")) {
      return Headers.bearer(text, end);
    }
    if (text.at(end) == '=' && text.isAny(start - 1, "?&;") && isUrlSecret(lower)) {
      return ValueSyntax.word(text, end + 1, "&#", SecretName.TOKEN);
    }
    if (Declarations.isPasswordParameter(word)) {
      return text.at(start - 1) == '/' ? end : Declarations.after(text, end);
    }
    // People write "API key" as two words.
    String qualifier = lower.equals(SecretName.KEY) ? text.wordBefore(start) : "";
    int nameStart = qualifier.isEmpty() ? start : start - qualifier.length() - 1;
    SecretName name = SecretName.of(text.slice(nameStart, end));
    return name == null ? end : new Assignment(text, name, nameStart, end).hideValue();
  }

  private static boolean isUrlSecret(String name) {
    return name.equals("sig") || name.equals("key") || name.endsWith("signature");
  }
}
