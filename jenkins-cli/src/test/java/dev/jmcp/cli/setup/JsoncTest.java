package dev.jmcp.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class JsoncTest {
  @Property(seed = "1", tries = 200)
  void anyTextIsReadBackAndItsNeighboursStay(
      @ForAll @Chars({'a', '"', '\\', '/', '*', '~', ',', '}', '\n', 'é'}) @StringLength(max = 6)
          String name,
      @ForAll String first,
      @ForAll String second)
      throws IOException {
    Jsonc json = new Jsonc("{\"servers\": {\"git\": [1, {}] /* , */ } // ,\n}");
    JsonPointer path = JsonPointer.compile("/servers").appendProperty(name).appendProperty("x");

    json.put(path, TextNode.valueOf(first));
    json.put(path.head().appendProperty("y"), TextNode.valueOf(first));
    json.put(path, TextNode.valueOf(second));

    assertThat(json.at(path.head()).valueStream().map(value -> value.textValue()))
        .containsExactly(second, first);
    assertThat(json.text()).contains("\"git\": [1, {}], /* , */", "// ,");
  }
}
