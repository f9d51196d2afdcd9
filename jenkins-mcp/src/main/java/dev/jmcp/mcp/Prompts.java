package dev.jmcp.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jmcp.core.Toolset;
import dev.jmcp.core.call.Suggestions;
import dev.jmcp.core.query.Param;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.GetPromptResult;
import io.modelcontextprotocol.spec.McpSchema.ListPromptsResult;
import io.modelcontextprotocol.spec.McpSchema.Prompt;
import io.modelcontextprotocol.spec.McpSchema.PromptArgument;
import io.modelcontextprotocol.spec.McpSchema.PromptMessage;
import io.modelcontextprotocol.spec.McpSchema.Role;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.util.Collection;
import java.util.List;

/** The prompts that the chosen toolsets can carry out. */
final class Prompts {
  private final List<PromptTemplate> offered;

  Prompts(Collection<Toolset> toolsets) {
    offered = PromptTemplate.ALL.stream().filter(t -> toolsets.containsAll(t.needs())).toList();
  }

  ListPromptsResult list() {
    return ListPromptsResult.builder(offered.stream().map(Prompts::prompt).toList()).build();
  }

  GetPromptResult get(JsonNode params) {
    PromptTemplate template = named(params.path("name").asText());
    String text = template.text();
    for (Param<String> param : template.params()) {
      text = text.replace("${" + param.name() + "}", value(param, params.path("arguments")));
    }
    PromptMessage message = new PromptMessage(Role.USER, TextContent.builder(text).build());
    return GetPromptResult.builder(List.of(message)).description(template.description()).build();
  }

  private PromptTemplate named(String name) {
    for (PromptTemplate template : offered) {
      if (template.name().equals(name)) {
        return template;
      }
    }
    List<String> names = offered.stream().map(PromptTemplate::name).toList();
    throw new RpcError(
        ErrorCodes.INVALID_PARAMS,
        "There is no prompt " + RpcError.quoted(name) + "." + Suggestions.sentence(name, names));
  }

  private static String value(Param<String> param, JsonNode arguments) {
    String given = arguments.path(param.name()).asText("").strip();
    String value = given.isEmpty() ? param.defaultValue() : given;
    if (value == null) {
      throw new RpcError(
          ErrorCodes.INVALID_PARAMS, "'" + param.name() + "' is missing. " + param.help() + ".");
    }
    return value;
  }

  private static Prompt prompt(PromptTemplate template) {
    return Prompt.builder(template.name())
        .description(template.description())
        .arguments(
            template.params().stream()
                .map(param -> new PromptArgument(param.name(), param.help(), param.isRequired()))
                .toList())
        .build();
  }
}
