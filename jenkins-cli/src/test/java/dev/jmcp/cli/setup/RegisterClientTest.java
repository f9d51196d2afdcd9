package dev.jmcp.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jmcp.cli.testing.McpClient;
import dev.jmcp.cli.testing.RecordedJenkins;
import dev.jmcp.cli.testing.Shell;
import dev.jmcp.core.call.ErrorKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegisterClientTest {
  @RegisterExtension final RecordedJenkins jenkins = RecordedJenkins.start();
  @TempDir Path home;
  @TempDir Path project;
  private Shell shell;
  private Path vscode;

  @BeforeEach
  void inAProject() throws IOException {
    shell = Shell.in(home, jenkins, "reader").workingDir(project);
    vscode = Files.createDirectory(project.resolve(".vscode")).resolve("mcp.json");
  }

  private JsonNode registerInto(String existing) throws IOException {
    Files.writeString(vscode, existing);
    shell.text("setup", "--client", "vscode");
    return Jsonc.JSON.readTree(vscode.toFile());
  }

  @Test
  void theEntryStartsAServerWithAnAbsoluteJavaAndAnUnansweredInput() throws IOException {
    JsonNode server = registerInto("").at("/servers/jenkins");
    List<String> command = new ArrayList<>(List.of(server.get("command").asText()));
    server.get("args").forEach(arg -> command.add(arg.asText()));
    ProcessBuilder client = new ProcessBuilder(command).directory(project.toFile());
    client.environment().keySet().removeIf(name -> !name.equalsIgnoreCase("SystemRoot"));
    client.environment().put("JENKINS_MCP_CACHE_DIR", home.resolve("cache").toString());
    server.get("env").forEachEntry((name, value) -> client.environment().put(name, value.asText()));

    assertThat(Path.of(command.get(0))).isAbsolute().isExecutable();
    try (McpClient mcp = McpClient.of(client.start()).initialize()) {
      JsonNode answer = mcp.call("get_build_summary", "job", "Größe + scanner");
      assertThat(answer.get("instance").asText()).isEqualTo("prod");
      assertThat(answer.get("job").asText()).isEqualTo("Größe + scanner");
    }
  }

  @Test
  void vsCodeGetsTokensAsSecureInputs() throws IOException {
    JsonNode config = registerInto("{}");

    assertThat(config.at("/servers/jenkins/env/JENKINS_PROD_TOKEN").asText())
        .isEqualTo("${input:" + config.at("/inputs/0/id").asText() + "}");
    assertThat(config.at("/inputs/0/password").asBoolean()).isTrue();
    assertThat(vscode).content().doesNotContain("reader-token");
  }

  @Test
  void claudeCodeGetsWhatIsPrintedForAnyOtherClient() throws IOException {
    String printed = shell.text("setup", "--client", "claude,other");

    assertThat(project.resolve(".mcp.json")).hasContent(printed);
    assertThat(Jsonc.JSON.readTree(printed).at("/mcpServers/jenkins/env").toString())
        .isEqualTo(Jsonc.JSON.createObjectNode().put("JENKINS_MCP_HOME", home + "").toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// mine\n{\n\t\"servers\": {\n\t\t\"git\": {\"url\": \"http://x/}\"} // a, b\n\t}\n}\n",
        "{\r\n  \"servers\": {\"git\": {\"url\": \"http://x/}\"}, /* end */},\r\n  \"n\": 1}",
        "\uFEFF{\"inputs\":[{\"id\":\"é🚀\"},],\"servers\":{\"git\":{\"url\":\"http://x/}\"}}}//z"
      })
  void otherServersAndCommentsStayAndASecondRunChangesNothing(String existing) throws IOException {
    JsonNode config = registerInto(existing);
    String changed = Files.readString(vscode);

    assertThat(config.at("/servers/git/url").asText()).isEqualTo("http://x/}");
    assertThat(config.at("/servers/jenkins/type").asText()).isEqualTo("stdio");
    assertThat(changed.chars().boxed())
        .containsSubsequence(existing.replace("\uFEFF", "").chars().boxed().toList());
    assertThat(changed.replace("\r\n", "").contains("\n")).isEqualTo(!existing.contains("\r"));
    registerInto(changed);
    assertThat(Files.readString(vscode)).isEqualTo(changed);
  }

  @Test
  void anotherServerCalledJenkinsKeepsItsName() throws IOException {
    String other = "{\"command\":\"python\",\"args\":[\"/jmcp/old.py\",\"serve\"]}";
    JsonNode config = registerInto("{\"servers\": {\"jenkins\": " + other + "}}");

    assertThat(config.at("/servers/jenkins")).hasToString(other);
    assertThat(config.at("/servers/jmcp/type").asText()).isEqualTo("stdio");
  }

  @Test
  void anEarlierEntryKeepsItsOptionsAndVariables() throws IOException {
    JsonNode servers =
        registerInto(
                """
                {"servers": {"ci": {"command": "/old/jmcp", "env": {"A": "1"},
                                    "args": ["serve", "--toolsets", "core"]}}}
                """)
            .get("servers");

    assertThat(servers).hasSize(1);
    assertThat(servers.at("/ci/command").asText()).contains("java");
    assertThat(servers.at("/ci/args").toString()).endsWith(",\"serve\",\"--toolsets\",\"core\"]");
    assertThat(servers.at("/ci/env/A").asText()).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\": hush}", "[]", "{\"servers\": [1]}", "{\"a\": 1, \"a\": 2}"})
  void aFileThatIsNotUnderstoodIsLeftAlone(String broken) throws IOException {
    Files.writeString(vscode, broken);

    Shell.Run run = shell.run("setup", "--client", "vscode");

    assertThat(run.exitCode()).isEqualTo(ErrorKind.CONFIG.exitCode());
    assertThat(run.err()).contains("mcp.json").doesNotContain("hush");
    assertThat(vscode).hasContent(broken);
  }
}
