package dev.jmcp.core.call;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The result of a task that runs beside its caller. */
public final class Pending<T> {
  private final Future<T> future;

  Pending(Future<T> future) {
    this.future = future;
  }

  /** Waits for the result, and throws what the task threw. */
  public T join() {
    return within(Duration.ofDays(365)).orElseThrow();
  }

  /** Like {@link #join}, but empty if the task is still running after {@code patience}. */
  public Optional<T> within(Duration patience) {
    try {
      return Optional.of(future.get(patience.toNanos(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException | CancellationException e) {
      throw Work.cancelled();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException thrown) {
        throw thrown;
      }
      if (e.getCause() instanceof Error thrown) {
        throw thrown;
      }
      throw new IllegalStateException(e);
    }
  }
}
