package dev.jmcp.core.answer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jmcp.core.client.RecordShape;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How results look as JSON: snake_case keys, instants in ISO-8601 UTC, durations in seconds. An
 * ObjectMapper could do this, but getting one ready takes a fifth of a whole command.
 */
public final class AnswerJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonFactory TEXT = new JsonFactory();
  private static final SnakeCaseStrategy KEYS = new SnakeCaseStrategy();

  private AnswerJson() {}

  /** The same as {@code json.toString()}, which makes an ObjectMapper. */
  public static String text(JsonNode json) {
    StringWriter text = new StringWriter();
    try (JsonParser tokens = json.traverse();
        JsonGenerator out = TEXT.createGenerator(text)) {
      tokens.nextToken();
      out.copyCurrentStructure(tokens);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static JsonNode tree(@Nullable Object value) {
    if (value instanceof Record record) {
      ObjectNode object = NODES.objectNode();
      for (RecordShape.Field field : RecordShape.of(record.getClass()).fields()) {
        put(object, KEYS.translate(field.name()), field.in(record));
      }
      return object;
    }
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = NODES.objectNode();
      map.forEach((key, item) -> put(object, tree(key).asText(), item));
      return object;
    }
    if (value instanceof List<?> list) {
      ArrayNode items = NODES.arrayNode(list.size());
      list.forEach(item -> items.add(tree(item)));
      return items;
    }
    return value instanceof JsonNode node ? node.deepCopy() : scalar(value);
  }

  static <R extends Record> R record(JsonNode json, Class<R> type) {
    RecordShape shape = RecordShape.of(type);
    @Nullable Object[] values = shape.newValues();
    for (RecordShape.Field field : shape.fields()) {
      JsonNode node = json.get(KEYS.translate(field.name()));
      if (node != null) {
        values[field.index()] = value(node, field.type());
      }
    }
    return type.cast(shape.create(values));
  }

  private static void put(ObjectNode object, String key, @Nullable Object value) {
    if (value != null) {
      object.set(key, tree(value));
    }
  }

  private static JsonNode scalar(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return value == null ? NODES.nullNode() : NODES.textNode((String) value);
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    } else if (value instanceof Integer number) {
      return NODES.numberNode(number);
    } else if (value instanceof Long number) {
      return NODES.numberNode(number);
    } else if (value instanceof Double number) {
      return NODES.numberNode(number);
    } else if (value instanceof Enum<?> constant) {
      return NODES.textNode(constant.name());
    } else if (value instanceof Instant instant) {
      return NODES.textNode(instant.truncatedTo(ChronoUnit.SECONDS).toString());
    } else if (value instanceof Duration duration) {
      long tenths = Math.round(duration.toMillis() / 100.0);
      return tenths % 10 == 0 || tenths > 600
          ? NODES.numberNode(Math.round(tenths / 10.0))
          : NODES.numberNode(tenths / 10.0);
    }
    throw new IllegalArgumentException("A result cannot hold a " + value.getClass());
  }

  private static @Nullable Object value(JsonNode node, Type type) {
    if (type == JsonNode.class || node.isNull()) {
      return type == JsonNode.class ? node : null;
    }
    Type[] held =
        type instanceof ParameterizedType container
            ? container.getActualTypeArguments()
            : new Type[] {Object.class};
    if (node.isArray()) {
      List<@Nullable Object> items = new ArrayList<>();
      node.forEach(item -> items.add(value(item, held[0])));
      return items;
    }
    if (type instanceof Class<?> plain) {
      return plain.isRecord() ? record(node, plain.asSubclass(Record.class)) : scalar(node, plain);
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    node.forEachEntry((key, item) -> map.put(value(NODES.textNode(key), held[0]), value(item, held[1])));
    return map;
  }

  private static Object scalar(JsonNode node, Class<?> type) {
    if (type == Instant.class) {
      return Instant.parse(node.asText());
    } else if (type == Duration.class) {
      return Duration.ofMillis(Math.round(node.doubleValue() * 1000));
    } else if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        if (((Enum<?>) constant).name().equals(node.asText())) {
          return constant;
        }
      }
    }
    // The tree keeps the kind of each number.
    return node.isNumber() ? node.numberValue() : node.isBoolean() ? node.asBoolean() : node.asText();
  }
}
