package dev.jmcp.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes whole lines of UTF-8 to the client, from any thread. */
final class Outbox {
  private final OutputStream out;
  private final Runnable whenClientIsGone;

  Outbox(OutputStream out, Runnable whenClientIsGone) {
    this.out = out;
    this.whenClientIsGone = whenClientIsGone;
  }

  void send(JsonNode message) {
    try {
      byte[] json = Messages.JSON.writeValueAsBytes(message);
      byte[] line = Arrays.copyOf(json, json.length + 1);
      line[json.length] = '\n';
      synchronized (this) {
        out.write(line);
        out.flush();
      }
    } catch (IOException e) {
      whenClientIsGone.run();
    }
  }
}
