package dev.jmcp.cli.terminal;

/** Draws a result. Its {@code omitted} and {@code missing} parts are added after every view. */
@FunctionalInterface
public interface View<R> {
  void show(R result, Screen screen);
}
