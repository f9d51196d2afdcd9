package dev.jmcp.core.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DatabindException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fills records from one answer as it arrives. Unlike Jackson's binding, it can drop elements and
 * bound the rest, it copes with the mixed lists of Jenkins, and it needs no time to get ready.
 */
final class RecordReader {
  private static final int MAX_ELEMENTS = 400_000;

  private final JsonParser parser;
  private final Predicate<Object> keep;
  private final Failures failures;
  private int elements;
  private long droppedBytes;
  private boolean sawKnownField;

  /** Any plugin adds to these lists, and may export another shape under a name that we ask for. */
  private boolean inMixedList;

  /** For the rare field of any other type. Loading it is slow. */
  private static final class Fallback {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  RecordReader(JsonParser parser, Predicate<Object> keep, Failures failures) {
    this.parser = parser;
    this.keep = keep;
    this.failures = failures;
  }

  /** Whether any object had a declared field, or the class that Jenkins always sends. */
  boolean sawKnownField() {
    return sawKnownField;
  }

  /** The value at the parser's token, or null if there is none or it is dropped. */
  @Nullable Object read(Type type) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    if (type instanceof ParameterizedType container) {
      Type[] held = container.getActualTypeArguments();
      return held.length == 1 ? list(held[0]) : map(held[1]);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isRecord()) {
      return token == JsonToken.START_OBJECT ? record(RecordShape.of(plain)) : misfit();
    }
    if (plain.isArray()) {
      List<Object> list = list(plain.componentType());
      return list == null
          ? null
          : list.toArray((Object[]) Array.newInstance(plain.componentType(), 0));
    }
    return token.isScalarValue() ? scalar(plain, token) : other(plain);
  }

  private @Nullable Object record(RecordShape shape) throws IOException {
    int elementsBefore = elements;
    long keptBefore = keptBytes();
    @Nullable Object[] values = shape.newValues();
    for (String name; (name = parser.nextFieldName()) != null; ) {
      RecordShape.Field field = shape.field(name);
      sawKnownField |= field != null || name.equals("_class");
      parser.nextToken();
      if (field == null) {
        parser.skipChildren();
        continue;
      }
      boolean wasMixed = inMixedList;
      inMixedList |= name.equals("actions") || name.equals("property");
      Object value = read(field.type());
      inMixedList = wasMixed;
      if (value != null) {
        values[field.index()] = value;
      }
    }
    Object record = shape.create(values);
    if (keep.test(record)) {
      return record;
    }
    elements = elementsBefore;
    droppedBytes += keptBytes() - keptBefore;
    return null;
  }

  private @Nullable List<Object> list(Type elementType) throws IOException {
    if (!parser.hasToken(JsonToken.START_ARRAY)) {
      return misfit();
    }
    List<Object> list = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Object element = counted(read(elementType));
      if (element != null) {
        list.add(element);
      }
    }
    return list;
  }

  private @Nullable Map<String, Object> map(Type valueType) throws IOException {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      return misfit();
    }
    Map<String, Object> map = new LinkedHashMap<>();
    for (String key; (key = parser.nextFieldName()) != null; ) {
      parser.nextToken();
      Object value = counted(read(valueType));
      if (value != null) {
        map.put(key, value);
      }
    }
    return map;
  }

  private @Nullable Object scalar(Class<?> type, JsonToken token) throws IOException {
    if (type == String.class || (type == Object.class && token == JsonToken.VALUE_STRING)) {
      return parser.getText();
    }
    if (type == JsonNode.class && (token == JsonToken.VALUE_STRING || token.isBoolean())) {
      return token.isBoolean()
          ? BooleanNode.valueOf(parser.getBooleanValue())
          : TextNode.valueOf(parser.getText());
    }
    if (token.isBoolean()
        && (type == boolean.class || type == Boolean.class || type == Object.class)) {
      return parser.getBooleanValue();
    }
    if (token.isNumeric() && (type == int.class || type == Integer.class)) {
      return parser.getIntValue();
    }
    if (token.isNumeric() && (type == long.class || type == Long.class)) {
      return parser.getLongValue();
    }
    if (token.isNumeric() && (type == double.class || type == Double.class)) {
      return parser.getDoubleValue();
    }
    return other(type);
  }

  private @Nullable Object other(Class<?> type) throws IOException {
    try {
      return Fallback.MAPPER.readValue(parser, type);
    } catch (DatabindException e) {
      return misfit();
    }
  }

  private <T> @Nullable T misfit() throws IOException {
    if (!inMixedList) {
      String place = parser.getParsingContext().pathAsPointer().toString();
      throw failures.badAnswer(
          "got JSON of an unexpected shape" + (place.isEmpty() ? "" : " at " + place));
    }
    parser.skipChildren();
    return null;
  }

  private @Nullable Object counted(@Nullable Object element) {
    if (element != null && (++elements > MAX_ELEMENTS || keptBytes() > Jenkins.MAX_JSON_BYTES)) {
      throw failures.pastLimit("400,000 elements, or 32 MB of them");
    }
    return element;
  }

  private long keptBytes() {
    return parser.currentLocation().getByteOffset() - droppedBytes;
  }
}
