package dev.jmcp.loganalysis.masking;

import java.util.Locale;

/**
 * One secret name in its text. The looser the notation, the more the value itself must look like a
 * secret: {@code token=abc} is masked and {@code failed to get token: timeout} is not.
 */
final class Assignment {
  /** Words before "token" in the messages of parsers. */
  private static final String PARSER_WORDS =
      " unexpected expected unknown illegal unrecognized unrecognised invalid bad last next current"
          + " offending stray extra near at on before after ";

  private final Text text;
  private final SecretName name;
  private final int start;
  private final int end;

  Assignment(Text text, SecretName name, int start, int end) {
    this.text = text;
    this.name = name;
    this.start = start;
    this.end = end;
  }

  /** Returns the position at which scanning goes on. */
  int hideValue() {
    if (text.at(start - 1) == '<' || text.has(start - 4, "&lt;")) {
      int tagEnd = Declarations.tagEnd(text, end);
      if (tagEnd > end) {
        return ValueSyntax.elementText(text, tagEnd, name.secretClass());
      }
    }
    int afterName = text.quoteEnd(end);
    afterName += text.at(afterName) == ']' ? 1 : 0;
    int separator = text.skipBlanks(afterName);
    if (text.has(end, "%3D")) {
      return ValueSyntax.word(text, end + 3, "&", name.secretClass());
    }
    if (!text.isAny(separator, "=:") || text.has(separator, "::")) {
      Declarations.around(text, name, start, end);
      return withoutSeparator(afterName, separator);
    }
    int afterSeparator = separatorEnd(separator);
    int value = text.skipBlanks(afterSeparator);
    boolean tight = separator == end && value == afterSeparator && text.at(value) != '\n';
    if (Headers.isHeader(name) && !text.isQuote(value) && text.at(separator) == ':') {
      return Headers.hideValue(text, name, start, value);
    }
    if (text.isQuote(value) || (text.isAny(value, "[b") && text.isQuote(value + 1))) {
      return quoted(text.isQuote(value) ? value : value + 1);
    }
    if (text.at(separator) == '=' && separator == end) {
      return tight ? assigned(value) : end;
    }
    return described(value, tight, text.at(afterSeparator - 1) == ':');
  }

  private int separatorEnd(int separator) {
    if (text.has(separator, "=&gt;")) {
      return separator + 5;
    }
    boolean pair =
        text.has(separator, "=>") || text.has(separator, ":=") || text.has(separator, "== ");
    return separator + (pair ? 2 : 1);
  }

  private int quoted(int quote) {
    int first = text.quoteEnd(quote);
    boolean closesPrompt = !Text.isAlphanumeric(text.at(first)) && isInside(quote, first);
    if (closesPrompt || (isParserMessage() && !Values.isMixed(wordAt(first), 16))) {
      return end;
    }
    return ValueSyntax.quoted(text, quote, name.secretClass());
  }

  /** Whether the same quote is open at {@code quote}, as in {@code echo "Password: "}. */
  private boolean isInside(int quote, int quoteEnd) {
    String mark = text.slice(quote, quoteEnd);
    boolean open = false;
    for (int i = text.lineStart(start); i < quote; i++) {
      open ^= text.has(i, mark) && text.at(i - 1) != '\\';
    }
    return open && text.isAny(quoteEnd, " \n),;");
  }

  /** {@code name=value}, with no spaces. */
  private int assigned(int value) {
    String word = wordAt(value);
    boolean count = !name.certain() && word.length() < 6 && Values.consistsOf(word, "0123456789");
    if (count || Values.isPlaceholder(word) || (!name.certain() && isPath(word))) {
      return end;
    }
    if (text.isAny(start - 1, "?&") || text.has(start - 5, "&amp;")) {
      return ValueSyntax.word(text, value, "&", name.secretClass());
    }
    if (text.at(start - 1) == ';') {
      return ValueSyntax.word(text, value, ";", name.secretClass());
    }
    if (Headers.isHeader(name) || Headers.isScheme(word)) {
      return Headers.hideValue(text, name, start, value);
    }
    return startsLine() && text.at(start) != '-'
        ? ValueSyntax.restOfLine(text, value, name.secretClass())
        : ValueSyntax.word(text, value, "", name.secretClass());
  }

  private static boolean isPath(String word) {
    return Values.isLocation(word) && !word.startsWith("http");
  }

  /** {@code name: value} or {@code name = value}, which sentences and source code use too. */
  private int described(int value, boolean tight, boolean colon) {
    String word = wordAt(value);
    boolean setting = startsLine() && (name.certain() || SecretName.isConstant(name.text()));
    if (setting && !tight && word.length() <= 2 && Values.consistsOf(word, "|>+-\\")) {
      return belowName(value + word.length(), !word.isEmpty());
    }
    if (text.at(start - 1) == '/'
        || Values.isPlaceholder(word)
        || Values.isLocation(word)
        || Values.isCode(word)
        || Values.consistsOf(word, "{}[](),")
        || (colon && isStatusOrPlace(word, tight))) {
      return end;
    }
    if (setting && !tight && !Values.isProse(word)) {
      return ValueSyntax.restOfLine(text, value, name.secretClass());
    }
    boolean last = text.isAny(value + word.length(), "\n,;})]\"'");
    return looksSecret(word, last && !tight)
        ? ValueSyntax.word(text, value, "", name.secretClass())
        : end;
  }

  /** "PASS: name" from a test runner, and coordinates such as "group:token:1.2". */
  private boolean isStatusOrPlace(String word, boolean tight) {
    return name.text().equals("PASS")
        || (tight && (text.at(start - 1) == ':' || word.indexOf(':') >= 0 || !name.certain()));
  }

  private boolean looksSecret(String word, boolean last) {
    if (!name.certain() && name.secretClass().equals(SecretName.PASSWORD)) {
      return Values.isMixed(word, 6) && last;
    }
    if (!name.certain() || isParserMessage()) {
      return Values.isMixed(word, 16);
    }
    return !Values.isWord(word)
        || (last && word.length() > 3 && !name.isCommonWord() && !Values.isProse(word));
  }

  /** A YAML block scalar, or a lone value on the next line. */
  private int belowName(int from, boolean block) {
    text.leaveOpen();
    int lineEnd = text.skipBlanks(from);
    int column = start - text.lineStart(start);
    int next = text.skipBlanks(lineEnd + 1);
    if (text.at(lineEnd) != '\n' || lineEnd >= text.length()) {
      return end;
    }
    if (block) {
      return ValueSyntax.indentedBlock(text, lineEnd, column, name.secretClass());
    }
    String word = wordAt(next);
    boolean alone = text.isAny(next + word.length(), "\n\"") && !word.endsWith(":");
    return next - lineEnd - 1 > column && alone && !text.has(next + word.length(), "\":")
        ? ValueSyntax.any(text, next, name.secretClass())
        : end;
  }

  /**
   * {@code --name value}, {@code name 'value'}, {@code name("value")}, {@code ("name", "value")}.
   */
  private int withoutSeparator(int afterName, int next) {
    if (!name.certain() && !Text.among(name.text(), " --pass --pwd -pass -pw --auth ")) {
      return end;
    }
    boolean option = text.at(start) == '-';
    if (afterName > end) {
      int value = text.skipBlanks(next + (text.at(next) == ',' ? 1 : 0));
      boolean call = text.at(start - 2) == '(' && text.at(next) == ',';
      boolean given = text.isQuote(value) && text.at(text.quoteEnd(value)) != '-';
      return (option || call) && given ? quoted(value) : end;
    }
    if (text.at(end) == '(') {
      return text.isQuote(end + 1) && !name.isCommonWord()
          ? quoted(end + 1)
          : Declarations.ofCall(text, name, end);
    }
    int value = next;
    if (option && text.at(next) == '\\' && text.at(next + 1) == '\n') {
      text.leaveOpen();
      value = text.skipBlanks(next + 2);
    }
    boolean command = option || Text.among(text.wordBefore(start), " ENV set setenv setx ");
    if (text.isQuote(value)) {
      boolean password = name.secretClass().equals(SecretName.PASSWORD);
      return command || password || (startsLine() && !name.isCommonWord()) ? quoted(value) : end;
    }
    String word = wordAt(value);
    boolean secret = command ? !Values.isProse(word) && !word.startsWith("-") : isLoneSecret(word);
    return next > end && secret && !Values.isLocation(word) && !word.startsWith("<")
        ? ValueSyntax.word(text, value, "", name.secretClass())
        : end;
  }

  private boolean isLoneSecret(String word) {
    if (word.isEmpty() || !Text.isAlphanumeric(word.charAt(0)) || text.at(start - 1) == '/') {
      return false;
    }
    if (name.text().equals(SecretName.PASSWORD)) {
      boolean netrc = text.slice(text.lineStart(start), start).contains("machine ");
      return Values.isMixed(word, 6) || (netrc && !Values.isProse(word));
    }
    return Values.isMixed(word, 20) && !Values.isCode(word) && word.indexOf('/') < 0;
  }

  private String wordAt(int position) {
    return position >= text.length()
        ? ""
        : text.slice(position, text.bareEnd(position, "", Text.LOOK));
  }

  private boolean isParserMessage() {
    return name.isCommonWord()
        && Text.among(text.wordBefore(start).toLowerCase(Locale.ROOT), PARSER_WORDS);
  }

  /** Whether only indentation, list and diff marks, log prefixes or "export" precede the name. */
  private boolean startsLine() {
    int lineStart = text.lineStart(start);
    int i = text.has(start - 7, "export ") ? start - 7 : start;
    for (boolean inBrackets = false; i > lineStart; i--) {
      inBrackets = text.at(i - 1) == ']' || (inBrackets && text.at(i) != '[');
      if (!inBrackets && !text.isAny(i - 1, " \t+-<>#|\"")) {
        return false;
      }
    }
    return text.at(i - 1) == '\n' && text.at(start - 1) != '"';
  }
}
