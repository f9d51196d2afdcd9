package dev.jmcp.loganalysis.masking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class MaskingPropertiesTest {
  private static final String PIECES =
      "password¦token¦API_KEY¦name¦value¦Authorization¦Cookie¦Bearer ¦=¦:¦: ¦ ¦\n¦\"¦'¦\\¦<¦>¦</¦&quot;"
          + "¦(¦)¦[¦]¦{¦}¦,¦;¦|¦@¦https://¦curl -u ¦--¦abc¦x1y2z3w4¦eyJ¦-----BEGIN KEY-----"
          + "¦-----END KEY-----¦[REDACTED:token]¦\033[¦\033¦\r¦é¦$¦<![CDATA[¦ -p¦login";

  @Provide
  Arbitrary<String> jumbles() {
    return Arbitraries.of(PIECES.split("¦")).list().ofMaxSize(25).map(all -> String.join("", all));
  }

  @Provide
  Arbitrary<String> secrets() {
    return Arbitraries.strings()
        .alpha()
        .numeric()
        .withChars("+/_-!#%*")
        .ofMinLength(6)
        .ofMaxLength(40)
        .map(middle -> "q7" + middle + "Z9");
  }

  @Provide
  Arbitrary<String> forms() {
    return Arbitraries.of(
        "DB_PASSWORD=%s",
        "run --api-key %s now",
        "  secret: %s",
        "{\"access_token\": \"%s\"}",
        "<password>\n%s\n</password>",
        "string(name: 'API_TOKEN', defaultValue: '%s')",
        "https://deploy:%s@example.com/",
        "Authorization: Bearer %s");
  }

  @Property(seed = "1", tries = 5000)
  void maskingTwiceChangesNothingAndLinesStay(@ForAll("jumbles") String text) {
    String masked = Masker.DEFAULT.mask(text);

    assertThat(Masker.DEFAULT.mask(masked)).isEqualTo(masked);
    assertThat(masked.split("\n", -1)).hasSameSizeAs(text.split("\n", -1));
  }

  @Property(seed = "1")
  void noPartOfASecretStaysWhereverAColourSplitsIt(
      @ForAll("forms") String form,
      @ForAll("secrets") String secret,
      @ForAll @IntRange(max = 100) int split) {
    StringBuilder text = new StringBuilder(form.replace("%s", secret));
    text.insert(split % text.length(), "\033[1;31m");

    assertThat(Masker.DEFAULT.mask("before\n" + text + "\nafter"))
        .doesNotContain("q7", "Z9")
        .startsWith("before\n")
        .endsWith("\nafter");
  }

  @Property(seed = "1", tries = 300)
  void aKnownSecretIsFoundInEverySpelling(
      @ForAll("secrets") String secret, @ForAll @IntRange(max = 5) int userLength) {
    byte[] pair = ("u".repeat(userLength) + ":" + secret).getBytes(UTF_8);
    Masker masker = Masker.of(List.of(), List.of(secret));

    for (String spelling :
        List.of(
            secret, URLEncoder.encode(secret, UTF_8), Base64.getEncoder().encodeToString(pair))) {
      assertThat(masker.mask("got " + spelling + " back")).matches("got \\[REDACTED:[a-z]+] back");
    }
  }

  @Property(seed = "1")
  void noControlCharacterIsLeft(@ForAll String text) {
    assertThat(TerminalText.clean(text))
        .doesNotContainPattern("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]");
  }
}
