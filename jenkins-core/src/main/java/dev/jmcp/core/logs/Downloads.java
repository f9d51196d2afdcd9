package dev.jmcp.core.logs;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.client.Body;
import dev.jmcp.core.client.Fetch;
import dev.jmcp.core.client.Headers;
import dev.jmcp.core.client.Jenkins;
import dev.jmcp.core.client.JenkinsPath;
import dev.jmcp.core.query.Request;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Opens a log in Jenkins, within the size limit and with progress. */
final class Downloads {
  record Opened(InputStream stream, Headers headers) {}

  private Downloads() {}

  static Opened open(Request request, Jenkins jenkins, JenkinsPath path, @Nullable String accept) {
    long limit = request.context().config().maxLogBytes();
    Body body = jenkins.open(path, accept == null ? Fetch.WHOLE : Fetch.WHOLE.accepting(accept));
    long total = body.length().orElse(0);
    InputStream counted =
        new FilterInputStream(body.stream()) {
          private long done;

          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            done += Math.max(count, 0);
            if (Math.max(done, total) > limit) {
              throw new JmcpException(
                  ErrorKind.LIMIT,
                  "The log "
                      + path
                      + " is larger than "
                      + (limit >> 20)
                      + " MB. Raise JENKINS_MCP_MAX_LOG_MB.");
            }
            request.work().progress().report("Reading the log", done, total);
            return count;
          }
        };
    return new Opened(counted, body.headers());
  }
}
