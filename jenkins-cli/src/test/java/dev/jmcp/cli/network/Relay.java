package dev.jmcp.cli.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A raw loopback server in front of a test's own Jenkins, for what an HTTP library will not do:
 * break off, stall, never end, or be a proxy. It takes one request on each connection.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final List<String> heads = new CopyOnWriteArrayList<>();
  private final int upstreamPort;
  private volatile String trigger = "";
  private volatile Script script = Call::forward;

  /** What to do with a request. The connection closes when it returns. */
  interface Script {
    void run(Call call) throws IOException, InterruptedException;
  }

  Relay(int upstreamPort) throws IOException {
    this.upstreamPort = upstreamPort;
    threads.execute(this::accept);
  }

  /** Requests whose first line holds {@code text} get the script; others are forwarded. */
  void on(String text, Script handler) {
    trigger = text;
    script = handler;
  }

  int port() {
    return listener.getLocalPort();
  }

  String url() {
    return "http://127.0.0.1:" + port() + "/jenkins/";
  }

  /** Each request's line and headers. */
  List<String> heads() {
    return heads;
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        threads.execute(() -> serve(socket));
      }
    } catch (IOException e) {
      // Closed.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      StringBuilder head = new StringBuilder();
      InputStream in = socket.getInputStream();
      for (int c; head.indexOf("\r\n\r\n") < 0 && (c = in.read()) >= 0; ) {
        head.append((char) c);
      }
      heads.add(head.toString());
      Call call = new Call(socket, head.toString());
      boolean scripted = call.head.lines().limit(1).anyMatch(line -> line.contains(trigger));
      (scripted ? script : (Script) Call::forward).run(call);
    } catch (IOException | InterruptedException e) {
      // The client has hung up, or the test is over.
    }
  }

  @Override
  public void close() {
    try {
      listener.close();
      for (Socket socket : sockets) {
        socket.close();
      }
      threads.shutdownNow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One request, and the means to answer it. */
  final class Call {
    final Socket socket;
    final String head;

    private Call(Socket socket, String head) {
      this.socket = socket;
      this.head = head;
    }

    void write(String bytes) throws IOException {
      socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    void begin(int status, String... headers) throws IOException {
      write("HTTP/1.1 " + status + " X\r\nConnection: close\r\n");
      for (String header : headers) {
        write(header + "\r\n");
      }
      write("\r\n");
    }

    /** Says no more until the client hangs up. */
    void stall() throws IOException {
      socket.getInputStream().readAllBytes();
    }

    void reset() throws IOException {
      socket.setSoLinger(true, 0);
    }

    /** Passes the request on, or opens its tunnel, always to the one upstream port. */
    void forward() throws IOException {
      try (Socket upstream = new Socket(InetAddress.getLoopbackAddress(), upstreamPort)) {
        if (head.startsWith("CONNECT")) {
          write("HTTP/1.1 200 OK\r\n\r\n");
          threads.execute(() -> pump(socket, upstream));
        } else {
          String once =
              head.replaceFirst(" http://[^/]+", " ")
                  .replaceAll("(?i)(Proxy-)?Connection: keep-alive", "Connection: close");
          upstream.getOutputStream().write(once.getBytes(ISO_8859_1));
        }
        pump(upstream, socket);
      }
    }

    private void pump(Socket from, Socket to) {
      try {
        from.getInputStream().transferTo(to.getOutputStream());
        to.shutdownOutput();
      } catch (IOException e) {
        // One side has hung up.
      }
    }
  }
}
