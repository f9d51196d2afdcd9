package dev.jmcp.core.call;

/** Hears how far a long call has come. It is called often and from any thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (phase, done, total) -> {};

  /** Reports {@code done} of {@code total} units; a total of 0 is unknown. */
  void report(String phase, long done, long total);
}
