package dev.jmcp.mcp;

import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.ParamType;
import dev.jmcp.core.query.Query;
import dev.jmcp.core.query.Scope;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
      case NUMBER -> "number";
      case FLAG -> "boolean";
      case TEXT_LIST -> "array";
    };
  }

  static Tool tool(Query<?> query) {
    ToolAnnotations.Builder hints = ToolAnnotations.builder().readOnlyHint(!query.writesLocally());
    if (query.writesLocally()) {
      // Files are added, never overwritten.
      hints.destructiveHint(false);
    }
    return Tool.builder(query.name(), schema(query.params()))
        .description(description(query))
        .annotations(hints.build())
        .build();
  }

  private static Map<String, Object> schema(List<Param<?>> params) {
    Map<String, Object> properties = new LinkedHashMap<>();
    params.forEach(param -> properties.put(param.name(), property(param)));
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    List<String> required = params.stream().filter(Param::isRequired).map(Param::name).toList();
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }

  private static Map<String, Object> property(Param<?> param) {
    Map<String, Object> property = new LinkedHashMap<>();
    property.put("type", jsonType(param.type()));
    if (param.type() == ParamType.TEXT_LIST) {
      property.put("items", Map.of("type", jsonType(ParamType.TEXT)));
    }
    // The server's instructions explain the cursor once for all tools.
    if (!param.name().equals(Scope.CURSOR.name())) {
      property.put("description", param.help());
    }
    return property;
  }
}
