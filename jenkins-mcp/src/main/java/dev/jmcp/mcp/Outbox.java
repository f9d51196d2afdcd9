package dev.jmcp.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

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
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      // A tree writes itself, which spares the search for a serializer at the start.
      try (JsonGenerator json = Messages.JSON.createGenerator(line)) {
        message.serialize(json, Messages.JSON.getSerializerProviderInstance());
      }
      line.write('\n');
      synchronized (this) {
        line.writeTo(out);
        out.flush();
      }
    } catch (IOException e) {
      whenClientIsGone.run();
    }
  }
}
