package dev.jmcp.mcp;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.spec.McpSchema;

/** JSON-RPC envelopes. They are trees, so that an id goes back exactly as it came. */
final class Messages {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Messages() {}

  static JsonNode result(JsonNode id, Object result) {
    return envelope().<ObjectNode>set("id", id).putPOJO("result", result);
  }

  static JsonNode error(JsonNode id, RpcError error) {
    ObjectNode reply = envelope().set("id", id);
    reply.putObject("error").put("code", error.code()).put("message", error.getMessage());
    return reply;
  }

  static JsonNode notification(String method, Object params) {
    return envelope().put("method", method).putPOJO("params", params);
  }

  private static ObjectNode envelope() {
    return JSON.createObjectNode().put("jsonrpc", McpSchema.JSONRPC_VERSION);
  }
}
