package dev.jmcp.core.answer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** Leaves out empty fields, except where emptiness is the fact: a blank line, an empty value. */
final class EmptyFields {
  private EmptyFields() {}

  static JsonNode without(JsonNode node) {
    if (node.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode(node.size());
      node.forEach(item -> items.add(without(item)));
      return items;
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      JsonNode value = without(field.getValue());
      if (!isEmpty(field.getKey(), value)) {
        fields.set(field.getKey(), value);
      }
    }
    return fields;
  }

  private static boolean isEmpty(String key, JsonNode value) {
    if (value.isTextual()) {
      return value.textValue().isEmpty() && !key.equals("text") && !TreeMasker.isValueKey(key);
    }
    return value.isContainerNode() && value.isEmpty();
  }
}
