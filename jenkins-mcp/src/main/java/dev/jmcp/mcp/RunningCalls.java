package dev.jmcp.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jmcp.core.call.Work;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The tool calls under way. Some run, the rest wait, and past a limit the client's pipe waits. */
final class RunningCalls implements AutoCloseable {
  private static final int AT_ONCE = 32;
  private static final int WAITING_BYTES = 2 * Inbox.MAX_LINE_BYTES;
  private static final int BYTES_PER_CALL = 512;

  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          AT_ONCE, AT_ONCE, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), RunningCalls::daemon);
  private final Semaphore room = new Semaphore(WAITING_BYTES);
  private final Set<Call> calls = ConcurrentHashMap.newKeySet();

  private record Call(String id, Work work, CompletableFuture<JsonNode> reply) {
    void cancel() {
      reply.cancel(false);
      work.close();
    }
  }

  RunningCalls() {
    threads.allowCoreThreadTimeOut(true);
  }

  /** Runs {@code task} in its turn, and completes {@code reply} unless it is cancelled first. */
  void start(
      JsonNode id,
      int bytes,
      Work work,
      Supplier<JsonNode> task,
      CompletableFuture<JsonNode> reply) {
    int size = bytes + BYTES_PER_CALL;
    room.acquireUninterruptibly(size);
    Call call = new Call(id.toString(), work, reply);
    calls.add(call);
    threads.execute(
        () -> {
          try {
            if (!reply.isDone()) {
              reply.complete(task.get());
            }
          } finally {
            calls.remove(call);
            room.release(size);
          }
        });
  }

  void cancel(JsonNode id) {
    String wanted = id.toString();
    calls.stream().filter(call -> call.id.equals(wanted)).forEach(Call::cancel);
  }

  void cancelAll() {
    calls.forEach(Call::cancel);
  }

  /** Waits until every call has ended. */
  @Override
  public void close() {
    room.acquireUninterruptibly(WAITING_BYTES);
    threads.shutdown();
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "jmcp-call");
    thread.setDaemon(true);
    return thread;
  }
}
