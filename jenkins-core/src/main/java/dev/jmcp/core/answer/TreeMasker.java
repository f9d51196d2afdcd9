package dev.jmcp.core.answer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.jmcp.loganalysis.masking.Masker;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Masks every string of an answer. A field called {@code value} or {@code *_value} is masked as the
 * value of the {@code name} beside it, and whole if there is none.
 */
final class TreeMasker {
  private final Masker masker;

  TreeMasker(Masker masker) {
    this.masker = masker;
  }

  static boolean isValueKey(String key) {
    return key.equals("value") || key.endsWith("_value");
  }

  JsonNode mask(JsonNode node) {
    return mask(node, masker::mask);
  }

  private JsonNode mask(JsonNode node, UnaryOperator<String> maskText) {
    if (node.isTextual()) {
      return TextNode.valueOf(maskText.apply(node.textValue()));
    }
    if (node.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode(node.size());
      node.forEach(item -> items.add(mask(item, maskText)));
      return items;
    }
    if (!node.isObject()) {
      return node;
    }
    String name = node.path("name").textValue();
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      JsonNode masked =
          isValueKey(field.getKey())
              ? mask(field.getValue(), text -> masker.maskValue(name, text))
              : mask(field.getValue());
      fields.set(field.getKey(), masked);
    }
    return fields;
  }
}
