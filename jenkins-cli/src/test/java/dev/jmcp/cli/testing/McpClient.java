package dev.jmcp.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jmcp.core.Jmcp;
import dev.jmcp.core.Toolset;
import dev.jmcp.core.config.Environment;
import dev.jmcp.mcp.McpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Speaks MCP to a server in this process or another. Any thread may call it. */
public final class McpClient implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long PATIENCE_SECONDS = 120;

  private final OutputStream toServer;
  private final AtomicInteger ids = new AtomicInteger();
  private final List<JsonNode> unread = new ArrayList<>();
  private final CompletableFuture<Void> outputEnded;

  /** Has sent nothing yet: see {@link #initialize}. */
  public McpClient(InputStream fromServer, OutputStream toServer) {
    this.toServer = toServer;
    this.outputEnded = inBackground(() -> readAll(fromServer));
  }

  /** All tools, with these variables only; {@code home} is the working and the user's folder. */
  public static McpClient start(Map<String, String> variables, Path home) {
    return start(variables, home, Toolset.values());
  }

  public static McpClient start(Map<String, String> variables, Path home, Toolset... toolsets) {
    Environment environment = new Environment(variables, home, home);
    return start(new Jmcp(environment, Clock.systemUTC(), Jmcp.Safeguards.ON), toolsets);
  }

  public static McpClient start(Jmcp jmcp, Toolset... toolsets) {
    McpServer server =
        new McpServer(jmcp, List.of(toolsets.length == 0 ? Toolset.values() : toolsets), "test");
    try {
      Pipe requests = Pipe.open();
      Pipe replies = Pipe.open();
      var unused =
          inBackground(
              () -> {
                try (InputStream in = Channels.newInputStream(requests.source());
                    OutputStream out = Channels.newOutputStream(replies.sink())) {
                  server.serve(in, out);
                }
              });
      return new McpClient(
              Channels.newInputStream(replies.source()), Channels.newOutputStream(requests.sink()))
          .initialize();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Has sent nothing yet: see {@link #initialize}. */
  public static McpClient of(Process server) {
    return new McpClient(server.getInputStream(), server.getOutputStream());
  }

  public McpClient initialize() {
    result("initialize", Map.of("protocolVersion", "2025-06-18", "capabilities", Map.of()));
    notify("notifications/initialized", Map.of());
    return this;
  }

  /** The structured answer of a call that must succeed; arguments are name, value, name, ... */
  public JsonNode call(String tool, Object... arguments) {
    return call(tool, pairs(arguments));
  }

  public JsonNode call(String tool, Map<String, ?> arguments) {
    JsonNode result = toolResult(tool, arguments);
    String text = result.at("/content/0/text").asText();
    assertThat(result.path("isError").asBoolean()).as("%s failed: %s", tool, text).isFalse();
    assertThat(text).isEqualTo(result.get("structuredContent").toString());
    return result.get("structuredContent");
  }

  /** Makes a call that an answer suggests, such as {@code omitted[0].next}. */
  public JsonNode follow(JsonNode next) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    next.path("arguments").properties().forEach(e -> arguments.put(e.getKey(), e.getValue()));
    return call(next.path("tool").asText(), arguments);
  }

  /** The message of a call that must fail. */
  public String error(String tool, Object... arguments) {
    JsonNode result = toolResult(tool, pairs(arguments));
    assertThat(result.path("isError").asBoolean()).as("%s gave %s", tool, result).isTrue();
    assertThat(result.has("structuredContent")).isFalse();
    return result.at("/content/0/text").asText();
  }

  /** The whole result, failed or not. */
  public JsonNode toolResult(String tool, Map<String, ?> arguments) {
    return result("tools/call", Map.of("name", tool, "arguments", arguments));
  }

  public JsonNode tools() {
    return result("tools/list", Map.of()).get("tools");
  }

  public JsonNode result(String method, Map<String, ?> params) {
    JsonNode reply = reply(send(method, params));
    assertThat(reply.has("result")).as("%s gave %s", method, reply).isTrue();
    return reply.get("result");
  }

  /** Sends a request without waiting, and returns its id. */
  public int send(String method, Map<String, ?> params) {
    int id = ids.incrementAndGet();
    sendJson(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params));
    return id;
  }

  public void notify(String method, Map<String, ?> params) {
    sendJson(Map.of("jsonrpc", "2.0", "method", method, "params", params));
  }

  public void sendRaw(byte[] bytes) {
    synchronized (toServer) {
      try {
        toServer.write(bytes);
        toServer.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public JsonNode reply(int id) {
    return take(message -> message.path("id").isInt() && message.get("id").asInt() == id);
  }

  /** Waits for a message, and removes it from the unread ones. */
  public synchronized JsonNode take(Predicate<JsonNode> wanted) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (true) {
      for (int i = 0; i < unread.size(); i++) {
        if (wanted.test(unread.get(i))) {
          return unread.remove(i);
        }
      }
      if (outputEnded.isDone() || System.nanoTime() > deadline) {
        outputEnded.getNow(null);
        throw new AssertionError("No such message came. Unread: " + unread);
      }
      try {
        wait(100);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  /** Notifications and replies that nobody has taken. */
  public synchronized List<JsonNode> unread() {
    return List.copyOf(unread);
  }

  /** Closes the server's input, and waits until it has ended its output, which must be JSON. */
  @Override
  public void close() {
    try {
      toServer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    outputEnded.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  private void sendJson(Map<String, ?> message) {
    sendRaw((JSON.valueToTree(message) + "\n").getBytes(UTF_8));
  }

  private void readAll(InputStream fromServer) throws IOException {
    try (var lines = new BufferedReader(new InputStreamReader(fromServer, UTF_8.newDecoder()))) {
      for (String line; (line = lines.readLine()) != null; ) {
        JsonNode message = JSON.readTree(line);
        assertThat(message.isContainerNode()).as("Not protocol: %s", line).isTrue();
        synchronized (this) {
          unread.add(message);
          notifyAll();
        }
      }
    }
  }

  private static Map<String, Object> pairs(Object... arguments) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      map.put((String) arguments[i], arguments[i + 1]);
    }
    return map;
  }

  private interface Io {
    void run() throws IOException;
  }

  private static CompletableFuture<Void> inBackground(Io task) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            task.run();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        runnable -> {
          Thread thread = new Thread(runnable);
          thread.setDaemon(true);
          thread.start();
        });
  }
}
