package dev.jmcp.core.client;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns JSON into records as it arrives. Loading this class is slow, so it is loaded late. */
final class JsonAnswers {
  private static final int MAX_RECORDS = 500_000;
  private static final int MAX_STRING = 8_000_000;
  private static final int MAX_NESTING = 200;
  private static final ObjectMapper MAPPER = mapper();

  private JsonAnswers() {}

  private static ObjectMapper mapper() {
    JsonSetter.Value noNulls = JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP);
    JsonFactory factory =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxStringLength(MAX_STRING)
                    .maxNestingDepth(MAX_NESTING)
                    .build())
            // Older controllers write both, in test output and in durations.
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    return JsonMapper.builder(factory)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .withConfigOverride(List.class, list -> list.setSetterInfo(noNulls))
        .withConfigOverride(Map.class, map -> map.setSetterInfo(noNulls))
        .addModule(new SimpleModule("sieve").setDeserializerModifier(new SieveRecords()))
        .build();
  }

  /** Does the slow part of reading {@code type}, which needs no answer yet. */
  static ObjectReader readerFor(Class<?> type) {
    return MAPPER.readerFor(type);
  }

  /**
   * Reads the body, and leaves out of its lists each record that {@code keep} rejects.
   *
   * @param expectsClass whether Jenkins would name the object's class first. Without that, a blank
   *     record is a gateway's own JSON.
   */
  static <T> T read(
      Body body, Class<T> type, Predicate<Object> keep, boolean expectsClass, Failures failures) {
    ObjectReader reader = readerFor(type).withAttribute(Sieve.class, new Sieve(keep));
    try (JsonParser parser = MAPPER.createParser(body.stream())) {
      JsonToken first = firstToken(parser, failures);
      if (first == null || first == JsonToken.VALUE_NULL) {
        throw failures.badAnswer("got an empty answer instead of JSON");
      }
      boolean suspect =
          expectsClass
              && first == JsonToken.START_OBJECT
              && !"_class".equals(parser.nextFieldName());
      T value = reader.readValue(parser);
      if (value == null || (suspect && value.equals(reader.readValue("{}")))) {
        throw failures.badAnswer("got JSON with none of the fields that Jenkins sends");
      }
      return value;
    } catch (IOException e) {
      throw explained(e, failures);
    }
  }

  private static RuntimeException explained(IOException e, Failures failures) {
    // Jackson wraps what happens inside a record, to add the place.
    Throwable cause =
        e.getClass() == JsonMappingException.class && e.getCause() != null ? e.getCause() : e;
    if (cause instanceof RuntimeException ours) {
      return ours;
    }
    if (cause instanceof StreamConstraintsException) {
      return failures.pastLimit(
          "500,000 objects, 32 MB of them, 8 million characters in one string, or 200 levels");
    }
    return failures.badAnswer(
        cause instanceof JsonMappingException misshapen
            ? "got JSON of an unexpected shape" + place(misshapen)
            : "got malformed or incomplete JSON");
  }

  /** A sign-in page does not always say that it is HTML. */
  private static @Nullable JsonToken firstToken(JsonParser parser, Failures failures)
      throws IOException {
    try {
      return parser.nextToken();
    } catch (JsonParseException e) {
      if (e.getOriginalMessage().contains("'<'")) {
        throw failures.singleSignOn();
      }
      throw e;
    }
  }

  /** Not Jackson's message, which quotes the value. */
  private static String place(JsonMappingException e) {
    return !e.getPath().isEmpty()
        ? e.getPath().stream()
            .map(JsonMappingException.Reference::getFieldName)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(".", " at '", "'"))
        : "";
  }

  /** The state of one read. */
  private static final class Sieve {
    private final Predicate<Object> keep;
    private int kept;
    private long droppedBytes;

    Sieve(Predicate<Object> keep) {
      this.keep = keep;
    }
  }

  private static final class SieveRecords extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1L;

    @Override
    public JsonDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
      return bean.getBeanClass().isRecord() ? new SievedRecord(deserializer) : deserializer;
    }
  }

  /** Gives null for a rejected record, which its list then skips. */
  private static final class SievedRecord extends DelegatingDeserializer {
    private static final long serialVersionUID = 1L;

    SievedRecord(JsonDeserializer<?> delegate) {
      super(delegate);
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> delegate) {
      return new SievedRecord(delegate);
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      Sieve sieve = (Sieve) context.getAttribute(Sieve.class);
      int keptBefore = sieve.kept;
      long start = parser.currentLocation().getByteOffset() - sieve.droppedBytes;
      Object record = super.deserialize(parser, context);
      long end = parser.currentLocation().getByteOffset();
      if (!sieve.keep.test(record)) {
        sieve.kept = keptBefore;
        sieve.droppedBytes = end - start;
        return null;
      }
      if (++sieve.kept > MAX_RECORDS || end - sieve.droppedBytes > Jenkins.MAX_JSON_BYTES) {
        throw new StreamConstraintsException("Too much is kept");
      }
      return record;
    }
  }
}
