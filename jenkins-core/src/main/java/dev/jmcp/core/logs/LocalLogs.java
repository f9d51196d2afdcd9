package dev.jmcp.core.logs;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.query.Request;
import dev.jmcp.loganalysis.scan.ScannedLog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Logs from this machine. They close with the call. */
public final class LocalLogs {
  private static final String STDIN = "-";

  private final Request request;
  private final InputStream stdin;
  private boolean isStdinRead;

  public LocalLogs(Request request, InputStream stdin) {
    this.request = request;
    this.stdin = stdin;
  }

  /** A file, or standard input for "-". */
  public ScannedLog scan(String name) {
    try {
      ScannedLog log =
          name.equals(STDIN)
              ? standardInput()
              : file(request.context().environment().workingDir().resolve(name));
      var unused = request.work().onClose(log::close);
      return log;
    } catch (IOException | InvalidPathException e) {
      throw new JmcpException(ErrorKind.LOCAL_FILE, "Cannot read " + name + ": " + e.getMessage());
    }
  }

  private ScannedLog standardInput() throws IOException {
    if (isStdinRead) {
      throw new JmcpException(ErrorKind.USAGE, "Only one of the two logs can be standard input.");
    }
    isStdinRead = true;
    return copy(stdin, STDIN);
  }

  private ScannedLog file(Path path) throws IOException {
    if (!Files.exists(path) || Files.isDirectory(path)) {
      throw new IOException(
          Files.exists(path) ? "it is a folder. Name a log in it." : "there is no such file.");
    }
    if (Files.isRegularFile(path)) {
      Downloads.requireWithinLimit(request, path.toString(), Files.size(path));
      return Analyzers.of(request).scan(path);
    }
    // A pipe can be read only once.
    try (InputStream in = Files.newInputStream(path)) {
      return copy(in, path.toString());
    }
  }

  private ScannedLog copy(InputStream in, String name) throws IOException {
    Path folder = LogStore.of(request.context()).temporary(request.work());
    return Analyzers.of(request).ingest(Downloads.counted(request, in, name, 0), folder);
  }
}
