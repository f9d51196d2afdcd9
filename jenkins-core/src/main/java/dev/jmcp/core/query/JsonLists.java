package dev.jmcp.core.query;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Arrays;
import java.util.List;

/** Some clients send a list as its JSON text, and others send one item bare. */
final class JsonLists {
  private JsonLists() {}

  static List<String> parseOrWrap(String text) {
    // A regex such as [0-9] is one item, so only a list of strings, or an empty one, counts.
    if (!text.matches("(?s)\\s*\\[\\s*[\"\\]].*")) {
      return List.of(text);
    }
    try {
      String[] items =
          new ObjectMapper()
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readValue(text, String[].class);
      return Arrays.stream(items).filter(Param::isPresent).toList();
    } catch (JsonProcessingException e) {
      return List.of(text);
    }
  }
}
