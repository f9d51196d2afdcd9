package dev.jmcp.core.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jmcp.core.config.EditableSettings;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class TextStaysTextTest {
  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.of("no", "null", "1", "~", ": ", " #", "'", "\"", "\\", "$", "{", "*", "🚀")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 300)
  void inYaml(@ForAll("awkward") String key, @ForAll("awkward") String value) {
    for (String text : List.of("a:\n  b: c\n", "{a: {b: c}}")) {
      YamlText changed =
          new YamlText(text)
              .with(List.of("a", key), "old")
              .with(List.of("a", key), value + "\nd: e");

      assertThat(new Load(LoadSettings.builder().build()).loadFromString(changed.text()))
          .isEqualTo(Map.of("a", Map.of("b", "c", key, value + "\nd: e")));
    }
  }

  @Property(seed = "1", tries = 300)
  void inDotEnv(@ForAll("awkward") String old, @ForAll("awkward") String value) {
    Assume.that(!(old + " " + value).contains("${"));

    DotEnvText changed = new DotEnvText("A='\nT=1\n'").with("T", old).with("T", value);

    assertThat(EditableSettings.variables(changed.text()))
        .isEqualTo(Map.of("A", "\nT=1\n", "T", value));
  }
}
