package dev.jmcp.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.ParamType;
import dev.jmcp.core.query.Query;
import java.util.List;

/** A query as a tool. Schemas are flat, since clients trip on anyOf, $ref, format and default. */
public final class ToolSchemas {
  private ToolSchemas() {}

  public static String description(Query<?> query) {
    return (query.title() + ". " + query.guidance()).strip();
  }

  public static String jsonType(ParamType type) {
    return switch (type) {
      case TEXT -> "string";
      case INTEGER -> "integer";

      case FLAG -> "boolean";
      case TEXT_LIST -> "array";
    };
  }

  static JsonNode listing(List<Query<?>> queries) {
    ObjectNode result = JsonNodeFactory.instance.objectNode();
    ArrayNode tools = result.putArray("tools");
    queries.forEach(query -> describe(query, tools.addObject()));
    return result;
  }

  private static void describe(Query<?> query, ObjectNode tool) {
    tool.put("name", query.name()).put("description", description(query));
    ObjectNode schema = tool.putObject("inputSchema").put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    for (Param<?> param : query.params()) {
      describe(param, properties.putObject(param.name()));
      if (param.isRequired()) {
        schema.withArrayProperty("required").add(param.name());
      }
    }
    ObjectNode hints = tool.putObject("annotations").put("readOnlyHint", !query.writesLocally());
    if (query.writesLocally()) {
      // Files are added, never overwritten.
      hints.put("destructiveHint", false);
    }
  }

  private static void describe(Param<?> param, ObjectNode property) {
    property.put("type", jsonType(param.type()));
    if (param.type() == ParamType.TEXT_LIST) {
      property.putObject("items").put("type", jsonType(ParamType.TEXT));
    }
    property.put("description", param.help());
  }
}
