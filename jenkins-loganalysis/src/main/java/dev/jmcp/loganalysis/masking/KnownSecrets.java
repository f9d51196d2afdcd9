package dev.jmcp.loganalysis.masking;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** Secrets whose values are known, in the spellings in which programs print them. */
final class KnownSecrets {
  static final KnownSecrets NONE = new KnownSecrets(Set.of(), Set.of());

  /** Masking a shorter value would give it away by the holes that it leaves in ordinary text. */
  private static final int MIN_LENGTH = 4;

  /** A shorter value counts only as a whole word. */
  private static final int MIN_INSIDE_WORD = 8;

  private final Set<String> plain;
  private final Set<String> base64;

  private KnownSecrets(Set<String> plain, Set<String> base64) {
    this.plain = plain;
    this.base64 = base64;
  }

  KnownSecrets with(Collection<String> secrets) {
    KnownSecrets more = new KnownSecrets(new LinkedHashSet<>(plain), new LinkedHashSet<>(base64));
    for (String secret : secrets) {
      String[] lines = TerminalText.clean(secret).split("\n", -1);
      for (String line : lines) {
        more.add(line.strip(), lines.length == 1 ? MIN_LENGTH : MIN_INSIDE_WORD);
      }
      more.addBase64(secret.getBytes(StandardCharsets.UTF_8));
    }
    return more;
  }

  private void add(String secret, int minLength) {
    if (secret.length() < minLength || Values.isPlaceholder(secret)) {
      return;
    }
    String form = URLEncoder.encode(secret, StandardCharsets.UTF_8);
    String xml = secret.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    Collections.addAll(
        plain,
        secret,
        form,
        form.replace("+", "%20").replace("%7E", "~").replace("*", "%2A"),
        secret.replace("\\", "\\\\").replace("\"", "\\\""),
        secret.replace("'", "'\\''"),
        xml.replace("\"", "&quot;").replace("'", "&apos;"));
  }

  /** Base64 depends on the offset, so this keeps what each of the three offsets has for certain. */
  private void addBase64(byte[] secret) {
    for (int offset = 0; offset < 3; offset++) {
      byte[] shifted = new byte[offset + secret.length];
      System.arraycopy(secret, 0, shifted, offset, secret.length);
      int start = (offset * 8 + 5) / 6;
      int end = shifted.length * 8 / 6;
      if (end - start >= MIN_INSIDE_WORD - 1) {
        String certain = Base64.getEncoder().encodeToString(shifted).substring(start, end);
        Collections.addAll(base64, certain, certain.replace('+', '-').replace('/', '_'));
      }
    }
  }

  int count() {
    return plain.size();
  }

  void find(Text text) {
    String string = text.string;
    for (String secret : plain) {
      for (int i = string.indexOf(secret); i >= 0; i = string.indexOf(secret, i + 1)) {
        int end = i + secret.length();
        if (secret.length() >= MIN_INSIDE_WORD
            || !(Text.isAlphanumeric(text.at(i - 1)) || Text.isAlphanumeric(text.at(end)))) {
          text.hide(i, end, SecretName.SECRET);
        }
      }
    }
    for (String encoded : base64) {
      for (int i = string.indexOf(encoded); i >= 0; i = string.indexOf(encoded, i)) {
        int start = i;
        while (Text.isAlphanumeric(text.at(start - 1))) {
          start--;
        }
        i = text.hide(start, text.runEnd(i + encoded.length(), "+/="), SecretName.SECRET);
      }
    }
  }
}
