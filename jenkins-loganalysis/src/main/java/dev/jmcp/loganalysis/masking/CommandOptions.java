package dev.jmcp.loganalysis.masking;

/** Short options that take a password in some programs and something harmless in others. */
final class CommandOptions {
  private CommandOptions() {}

  static void find(Text text) {
    for (int i = text.string.indexOf(" -"); i >= 0; i = text.string.indexOf(" -", i + 1)) {
      int option = i + 1;
      int end = text.isAny(option + 1, "-puUaPwkA") ? read(text, option) : i;
      i = Math.max(i, end - 1);
    }
  }

  private static int read(Text text, int option) {
    for (String user : new String[] {"-u", "-U", "--user", "--proxy-user"}) {
      if (text.string.startsWith(user, option)) {
        return userAndPassword(text, option, option + user.length());
      }
    }
    if (text.has(option, "--password-stdin")) {
      valueAfter(text, option, "echo ", "-n ");
      return option;
    }
    if (text.has(option, "-AsPlainText")) {
      valueAfter(text, option, "ConvertTo-SecureString ", "-String ");
      return option;
    }
    if (text.has(option, "-passin pass:") || text.has(option, "-passout pass:")) {
      return ValueSyntax.any(text, text.string.indexOf(':', option) + 1, SecretName.PASSWORD);
    }
    boolean attached = text.at(option + 2) != ' ';
    String programs =
        switch (text.at(option + 1)) {
          case 'p' ->
              attached
                  ? " mysql mysqldump mysqladmin mariadb sshpass 7z "
                  : " login sshpass mongo mongosh mongodump unlock-keychain create-keychain ";
          case 'P' -> attached ? "" : " sqlcmd bcp zip unzip import ";
          case 'k' -> attached ? "" : " nuget ";
          case 'a' -> attached ? "" : " redis-cli ";
          case 'w' -> attached ? "" : " ldapsearch ldapadd ldapmodify ";
          default -> "";
        };
    int value = text.skipBlanks(option + 2);
    return !programs.isEmpty() && text.at(value) != '-' && runs(text, option, programs)
        ? ValueSyntax.any(text, value, SecretName.PASSWORD)
        : option;
  }

  private static int userAndPassword(Text text, int option, int optionEnd) {
    int value = text.skip(optionEnd, " =");
    int user = text.quoteEnd(value);
    int colon = text.bareEnd(user, ":", Text.LOOK);
    if (text.at(colon) != ':' || text.has(colon, "://") || text.has(colon - 9, Redactions.MARK)) {
      return option;
    }
    // A continued or very long command does not show its program.
    boolean programUnknown =
        text.skipBlanks(text.lineStart(option)) == option
            || text.at(text.lineStart(option) - 1) != '\n';
    if (!programUnknown && !runs(text, option, " curl curl.exe http https wget jfrog svn ")) {
      return option;
    }
    int end = text.bareEnd(colon + 1, "", text.length());
    while (user > value && text.at(end) != '\n' && !text.isQuote(end)) {
      end++;
    }
    // An empty password means that the user name is an API key.
    return ValueSyntax.unlessPlaceholder(
        text, end == colon + 1 ? user : colon + 1, end, SecretName.PASSWORD);
  }

  /** The value of a command earlier on the line, as in {@code echo secret | docker login}. */
  private static void valueAfter(Text text, int option, String command, String ownOption) {
    int lineStart = text.lineStart(option);
    int found = text.slice(lineStart, option).lastIndexOf(command);
    int value = lineStart + found + command.length();
    value += text.has(value, ownOption) ? ownOption.length() : 0;
    if (found >= 0 && text.at(value) != '-') {
      ValueSyntax.any(text, value, SecretName.PASSWORD);
    }
  }

  /** Whether one of the programs comes before the option, in the same command. */
  private static boolean runs(Text text, int option, String programs) {
    int lineStart = text.lineStart(option);
    for (int i = option - 1; i > lineStart && !text.isAny(i, "|;"); i--) {
      if (text.has(i, "&& ") || text.has(i, " ssh ") || text.has(i, " scp ")) {
        return false;
      }
      if (text.at(i) == ' ' && Text.among(text.wordBefore(i + 1), programs)) {
        return true;
      }
    }
    return false;
  }
}
