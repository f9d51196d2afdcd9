package dev.jmcp.cli.setup;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.config.EditableSettings;
import dev.jmcp.core.config.Environment;
import dev.jmcp.core.config.Home;
import dev.jmcp.core.setup.ChosenHome;
import dev.jmcp.core.setup.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Puts jmcp into a client's config. All else in it stays, and no token goes into it. */
final class Registration {
  private static final JsonPointer INPUTS = JsonPointer.compile("/inputs");

  private final Environment environment;
  private final Home home;
  private final ServerCommand command = ServerCommand.ofThisProcess();

  record Done(String file, String server) {}

  /** A value that VS Code asks for once and keeps in its secret storage. */
  record SecureInput(String type, String id, String description, boolean password) {}

  Registration(Environment environment, Home home) {
    this.environment = environment;
    this.home = home;
  }

  /** A whole config, for a client that has no file of its own here. */
  String standalone(Client client) {
    try {
      Jsonc config = new Jsonc("");
      var unused = register(client, config, "");
      return config.text();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Done into(Path file, Client client) {
    try {
      Jsonc config = new Jsonc(EditableSettings.text(file));
      String server = register(client, config, file.toString());
      TextFiles.write(file, config.text());
      return new Done(file.toString(), server);
    } catch (IOException e) {
      // Not the parser's message, which can quote another server's token.
      String place =
          e instanceof JsonProcessingException bad && bad.getLocation() != null
              ? " near line " + bad.getLocation().getLineNr()
              : "";
      throw unusable(file + " is not valid JSON" + place + ", or has a key twice");
    }
  }

  private String register(Client client, Jsonc config, String file) throws IOException {
    JsonPointer servers = JsonPointer.empty().appendProperty(client.serversKey());
    if (!config.at(JsonPointer.empty()).isObject()
        || !(config.at(servers).isObject() || isAbsent(config.at(servers)))
        || !(config.at(INPUTS).isArray() || isAbsent(config.at(INPUTS)))) {
      throw unusable(
          file
              + " must be an object, its '"
              + client.serversKey()
              + "' too, and its 'inputs' a list");
    }
    String name = nameIn(config.at(servers));
    JsonPointer server = servers.appendProperty(name);
    JsonPointer args = server.appendProperty("args");
    config.put(server.appendProperty("type"), TextNode.valueOf("stdio"));
    config.put(server.appendProperty("command"), TextNode.valueOf(command.java()));
    config.put(args, args(config.at(args)));
    JsonPointer env = server.appendProperty("env");
    for (Map.Entry<String, String> variable : ChosenHome.variablesNaming(home).entrySet()) {
      config.put(env.appendProperty(variable.getKey()), TextNode.valueOf(variable.getValue()));
    }
    if (client == Client.VSCODE) {
      askForTokens(config, env);
    }
    return name;
  }

  /** An earlier entry of jmcp's is updated. Another server called jenkins keeps its name. */
  private static String nameIn(JsonNode servers) {
    for (Map.Entry<String, JsonNode> server : servers.properties()) {
      if (ServerCommand.startsJmcp(server.getValue())) {
        return server.getKey();
      }
    }
    String name = servers.has("jenkins") ? "jmcp" : "jenkins";
    for (int n = 2; servers.has(name); n++) {
      name = "jmcp-" + n;
    }
    return name;
  }

  /** Keeps the options, such as --toolsets, that the user has put after "serve". */
  private ArrayNode args(JsonNode old) {
    ArrayNode args = Jsonc.JSON.valueToTree(command.args());
    List<JsonNode> serve = old.valueStream().dropWhile(a -> !a.asText().equals("serve")).toList();
    return serve.isEmpty() ? args.add("serve") : args.addAll(serve);
  }

  private void askForTokens(Jsonc config, JsonPointer env) throws IOException {
    Map<String, String> stored = EditableSettings.variables(EditableSettings.text(home.envFile()));
    for (EditableSettings.Entry instance : EditableSettings.entries(home.file())) {
      boolean storesUser = stored.containsKey(instance.userVariable());
      String shellUser = environment.variables().get(instance.userVariable());
      JsonPointer token = env.appendProperty(instance.tokenVariable());
      if ((!storesUser && shellUser == null) || !config.at(token).isMissingNode()) {
        continue;
      }
      if (!storesUser) {
        config.put(env.appendProperty(instance.userVariable()), TextNode.valueOf(shellUser));
      }
      String id = instance.tokenVariable().toLowerCase(Locale.ROOT).replace('_', '-');
      config.put(token, TextNode.valueOf("${input:" + id + "}"));
      if (!config.at(INPUTS).findValuesAsText("id").contains(id)) {
        String question =
            "API token for Jenkins '"
                + instance.name()
                + (stored.containsKey(instance.tokenVariable())
                    ? "' (empty: the stored one)"
                    : "'");
        config.append(
            INPUTS, Jsonc.JSON.valueToTree(new SecureInput("promptString", id, question, true)));
      }
    }
  }

  private static boolean isAbsent(JsonNode node) {
    return node.isMissingNode() || node.isNull();
  }

  private static JmcpException unusable(String problem) {
    return new JmcpException(
        ErrorKind.CONFIG, problem + ". It was left as it is; correct it and run setup again.");
  }
}
