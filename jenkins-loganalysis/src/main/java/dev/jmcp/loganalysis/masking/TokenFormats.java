package dev.jmcp.loganalysis.masking;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;

/** Secrets that their own shape gives away. */
final class TokenFormats {
  private static final String WORD = "_-";
  private static final int MIN_LENGTH = 12;
  private static final int JENKINS_TOKEN_LENGTH = 34;

  /**
   * @param extra what the body may hold besides letters and digits
   * @param prefixes separated by spaces
   */
  private record Format(String secretClass, int minBody, String extra, List<String> prefixes) {
    Format(String secretClass, int minBody, String extra, String prefixes) {
      this(secretClass, minBody, extra, List.of(prefixes.split(" ")));
    }
  }

  private static final Format[] FORMATS = {
    new Format("token", 20, "", "ghp_ gho_ ghu_ ghs_ ghr_ squ_ sqp_ sqa_ shpat_ shpss_ dop_v1_"),
    new Format("token", 30, "", "npm_ hf_ AKCp cmVmdGtu dapi rubygems_ lin_api_"),
    new Format("token", 16, WORD, "github_pat_ dckr_pat_ glsa_ GOCSPX- pypi-AgE PMAK- NRAK-"),
    new Format("token", 16, "_-.", "glpat- glrt- gldt- glptt- glcbt- ya29. hvs. hvb."),
    new Format("token", 10, "-", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-"),
    new Format("token", 30, "_-=", "ATATT ATCTT ATBB"),
    new Format("key", 16, "", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_ AGE-SECRET-KEY-"),
    new Format("key", 16, "", "AKIA ASIA"),
    new Format("key", 30, WORD, "AIza sk-"),
    new Format("key", 40, "_-.", "SG."),
    new Format("jwt", 16, "_-.", "eyJ"),
    new Format("pem", 30, "+/=", "LS0tLS1CRUdJTi"),
    new Format("encrypted", 10, "+/=}", "{AQAA"),
  };

  /** For each first character, a bit for each second one that some prefix has. */
  private static final long[] STARTS = new long[128];

  static {
    for (Format format : FORMATS) {
      for (String prefix : format.prefixes()) {
        STARTS[prefix.charAt(0)] |= 1L << prefix.charAt(1);
      }
    }
    STARTS['1'] |= 1L << '1';
    STARTS['B'] |= 1L << 'a';
  }

  private TokenFormats() {}

  static void find(Text text) {
    char[] chars = text.chars;
    for (int i = 0; i < chars.length - MIN_LENGTH; i++) {
      char c = chars[i];
      if (c < 128 && (STARTS[c] & (1L << chars[i + 1])) != 0 && startsWord(text, i)) {
        i = Math.max(i, read(text, i) - 1);
      }
    }
  }

  /** A word also starts after an escape such as \n or %3D. */
  private static boolean startsWord(Text text, int i) {
    return !Text.isAlphanumeric(text.at(i - 1))
        || text.at(i) == '{'
        || text.at(i - 2) == '\\'
        || text.at(i - 3) == '%';
  }

  private static int read(Text text, int start) {
    if (text.at(start) == '1') {
      int end = text.skip(start, "0123456789abcdef");
      boolean token = end - start == JENKINS_TOKEN_LENGTH && !Text.isAlphanumeric(text.at(end));
      return token && text.at(start - 1) != '/' ? text.hide(start, end, SecretName.TOKEN) : start;
    }
    if (text.string.startsWith("Basic ", start)) {
      return basic(text, start + "Basic ".length());
    }
    if (text.at(start) != '{' && text.runEnd(start, "_-.+/", MIN_LENGTH) < start + MIN_LENGTH) {
      return start;
    }
    for (Format format : FORMATS) {
      for (String prefix : format.prefixes()) {
        if (text.string.startsWith(prefix, start)) {
          return token(text, format, start, start + prefix.length());
        }
      }
    }
    return start;
  }

  private static int token(Text text, Format format, int start, int body) {
    // These two also begin ordinary names.
    if ((text.has(start, "sk-") || text.has(start, "dapi"))
        && !Values.isMixed(text.slice(body, text.runEnd(body, format.extra(), 64)), 1)) {
      return start;
    }
    int end = text.runEnd(body, format.extra());
    while (text.at(end - 1) == '.' && end > body) {
      end--;
    }
    return end - body < format.minBody() ? start : text.hide(start, end, format.secretClass());
  }

  /** "Basic" is a common word, so what follows must decode to user:password. */
  private static int basic(Text text, int start) {
    int end = text.runEnd(start, "+/");
    if (end - start < 8 || (end - start) % 4 == 1) {
      return start;
    }
    byte[] decoded = Base64.getDecoder().decode(text.slice(start, end));
    String pair = new String(decoded, StandardCharsets.UTF_8);
    return pair.indexOf(':') > 0 && pair.indexOf(0xfffd) < 0
        ? text.hide(start, text.skip(end, "="), "authorization")
        : start;
  }
}
