package dev.jmcp.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jmcp.cli.testing.McpClient;
import dev.jmcp.core.Toolset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What clients send to tools, and what they need back. */
class ToolCallTest {
  @TempDir Path home;
  private McpClient mcp;

  @BeforeEach
  void start() {
    mcp = McpClient.start(Map.of(), home);
  }

  @AfterEach
  void stop() {
    mcp.close();
  }

  @Test
  void structuredContentIsTheWholeAnswerAndTheTextIsItsCompactJson() {
    JsonNode result = mcp.toolResult("get_build_summary", Map.of("job", "shop/api/3"));

    JsonNode answer = result.get("structuredContent");
    assertThat(answer.get("causes").toString()).contains("[ERROR]");
    assertThat(result.get("content")).hasSize(1);
    assertThat(result.at("/content/0/text").asText()).isEqualTo(answer.toString());
  }

  @Test
  void aFailureIsTextWithIsError() {
    assertThat(mcp.error("get_build_summary", "job", "shop/apj")).contains("shop/api");
    assertThat(mcp.error("get_build_summary")).contains("'job' is missing");
    assertThat(mcp.error("get_log_lines", "job", "shop/api", "count", "many"))
        .contains("'count' must be a whole number");
  }

  @Test
  void numbersAndFlagsMayBeStringsAndStringsNumbers() {
    Map<String, Object> typed = new HashMap<>(Map.of("job", "shop/api", "pattern", "200"));
    typed.putAll(Map.of("build", "3", "context", 1, "ignore_case", false));
    Map<String, Object> loose = new HashMap<>(Map.of("job", "shop/api", "pattern", 200));
    loose.putAll(Map.of("build", 3.0, "context", "1", "ignore_case", "False", "stage", ""));
    loose.put("instance", null);

    assertThat(mcp.call("search_log", loose)).isEqualTo(mcp.call("search_log", typed));
  }

  @Test
  void aListMayBeAString() {
    JsonNode draft =
        mcp.call(
            "draft_kb_entry",
            Map.of("title", "t", "root_cause", "c", "match", "[\"first one\", \"second one\"]"));

    assertThat(mcp.call("get_known_issue", "id", draft.get("id")).toString())
        .contains("first one", "second one")
        .doesNotContain("[\\\"first");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",\"arguments\":null", ",\"arguments\":[]", ",\"arguments\":\"{}\""})
  void argumentsMayBeMissing(String arguments) {
    String params = "{\"name\":\"list_instances\"" + arguments + "}";
    mcp.sendRaw(
        ("{\"id\":900,\"method\":\"tools/call\",\"params\":" + params + "}\n").getBytes(UTF_8));

    assertThat(mcp.reply(900).at("/result/structuredContent/instances/0/name").asText())
        .isEqualTo("demo");
  }

  @Test
  void argumentsThatAreNoObjectAreAToolError() {
    JsonNode result = mcp.result("tools/call", Map.of("name", "list_instances", "arguments", 7));

    assertThat(result.get("isError").asBoolean()).isTrue();
    assertThat(result.at("/content/0/text").asText()).contains("JSON object");
  }

  @Test
  void aMistypedToolGetsTheNearestName() {
    JsonNode error = mcp.reply(mcp.send("tools/call", Map.of("name", "get_build_sumary")));

    assertThat(error.at("/error/code").asInt()).isEqualTo(-32602);
    assertThat(error.at("/error/message").asText()).contains("get_build_summary");
  }

  @Test
  void toolsOfOtherToolsetsAreNeitherListedNorRun() {
    try (McpClient core = McpClient.start(Map.of(), home, Toolset.CORE)) {
      assertThat(core.tools().findValuesAsText("name"))
          .contains("get_build_summary")
          .doesNotContain("get_queue");
      assertThat(core.reply(core.send("tools/call", Map.of("name", "get_queue"))).toString())
          .contains("add 'agents' to jmcp serve --toolsets");
      assertThat(core.result("prompts/list", Map.of()).get("prompts")).hasSize(1);
    }
  }

  @Test
  void noToolReadsALocalFileAndDownloadsAreOffByDefault() {
    assertThat(mcp.tools().findValuesAsText("name"))
        .noneMatch(name -> name.contains("download") || name.contains("analyze"));
  }

  @Test
  void aCutAnswerIsContinuedByTheCallThatItNames() {
    try (McpClient small = McpClient.start(Map.of("JENKINS_MCP_MAX_CHARS", "2000"), home)) {
      JsonNode first = small.call("get_log_lines", "job", "shop/api/3", "start", 1);
      JsonNode second = small.follow(first.at("/omitted/0/next"));

      assertThat(first.toString()).hasSizeLessThanOrEqualTo(2000);
      assertThat(second.toString()).hasSizeLessThanOrEqualTo(2000);
      assertThat(second.at("/lines/0/line").asInt()).isEqualTo(first.get("lines").size() + 1);
    }
  }

  @Test
  void promptsAreFilledInWithArgumentsOrDefaults() {
    assertThat(prompt("analyse_build", Map.of("build_url", "https://ci/job/$1/${x}")))
        .contains("https://ci/job/$1/${x}");
    assertThat(prompt("morning_report", Map.of())).contains("hours=24");
    assertThat(prompt("morning_report", Map.of("hours", 8))).contains("hours=8");
    assertThat(prompt("document_session", Map.of())).contains("wait until I confirm");
    assertThat(mcp.reply(mcp.send("prompts/get", Map.of("name", "analyse_build"))).toString())
        .contains("'build_url' is missing");
  }

  private String prompt(String name, Map<String, ?> arguments) {
    return mcp.result("prompts/get", Map.of("name", name, "arguments", arguments))
        .at("/messages/0/content/text")
        .asText();
  }
}
