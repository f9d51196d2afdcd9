package dev.jmcp.loganalysis.masking;

/** Passwords and tokens before the @ of a URL, and URLs whose path is the secret. */
final class UrlCredentials {
  private static final String ESCAPED = ":\\/\\/";
  private static final int MAX_USER_INFO = 4096;
  private static final int MIN_TOKEN_LENGTH = 16;
  private static final String[] WEBHOOKS = {
    "hooks.slack.com/services/", "hooks.slack.com/workflows/", "discord.com/api/webhooks/",
    "discordapp.com/api/webhooks/", "outlook.office.com/webhook/", "api.telegram.org/bot"
  };

  private UrlCredentials() {}

  static void find(Text text) {
    String string = text.string;
    for (int at = string.indexOf('@'); at >= 0; at = string.indexOf('@', at + 1)) {
      withoutScheme(text, at);
    }
    for (int i = string.indexOf(ESCAPED); i >= 0; i = string.indexOf(ESCAPED, i + 1)) {
      userInfo(text, i + ESCAPED.length());
    }
    for (int i = text.string.indexOf("://"); i >= 0; i = text.string.indexOf("://", i + 1)) {
      int start = i + 3;
      userInfo(text, start);
      for (String webhook : WEBHOOKS) {
        if (text.string.startsWith(webhook, start)) {
          int path = start + webhook.length();
          text.hide(path, text.runEnd(path, "/-_@"), SecretName.TOKEN);
        }
      }
    }
  }

  /** Oracle's thin:user/password@host, and user:password@tcp(host) for MySQL. */
  private static void withoutScheme(Text text, int at) {
    int start = at;
    while (at - start < Text.LOOK && !text.isAny(start - 1, ":/@ \n")) {
      start--;
    }
    boolean oracle = text.at(start - 1) == '/' && text.has(text.nameStart(start - 1) - 5, "thin:");
    if (oracle || (text.at(start - 1) == ':' && text.has(at, "@tcp("))) {
      ValueSyntax.unlessPlaceholder(text, start, at, SecretName.PASSWORD);
    }
  }

  private static void userInfo(Text text, int start) {
    int colon = -1;
    int at = -1;
    for (int i = start; i - start < MAX_USER_INFO && !text.isAny(i, " \t\n\"<>"); i++) {
      char c = text.at(i);
      if (c == '[' && text.has(i, Redactions.MARK)) {
        i += Redactions.MARK.length();
      } else if (c == ':' && colon < 0) {
        colon = i;
      } else if (c == '@') {
        at = i;
      } else if (text.has(i, "://")
          || text.has(i, ESCAPED)
          || (text.isAny(i, "/?#,'") && endsHost(text, colon, at, i))) {
        break;
      }
    }
    if (at < 0) {
      return;
    }
    boolean password = colon >= 0 && colon < at;
    String user = text.slice(start, password ? colon : at);
    if (Values.isMixed(user, MIN_TOKEN_LENGTH) && user.indexOf('@') < 0 && user.indexOf('.') < 0) {
      text.hide(start, start + user.length(), SecretName.TOKEN);
    }
    if (password) {
      ValueSyntax.unlessPlaceholder(text, colon + 1, at, SecretName.PASSWORD);
    }
  }

  /** People leave / and # in passwords unescaped, so only a port or an @ before them settles it. */
  private static boolean endsHost(Text text, int colon, int at, int position) {
    return colon < 0
        || at >= 0
        || text.at(position - 1) == ']'
        || text.at(colon + 1) == '$'
        || text.skip(colon + 1, "0123456789") == position;
  }
}
