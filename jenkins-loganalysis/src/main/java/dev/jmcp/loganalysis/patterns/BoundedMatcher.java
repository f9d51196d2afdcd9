package dev.jmcp.loganalysis.patterns;

import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link UserPattern} over many texts in time linear in their total length.
 *
 * <p>It starts on java.util.regex, which is fastest on easy patterns, with a number of steps per
 * character. A pattern that needs more moves to re2j if that can express it, and from then on runs
 * against the clock.
 */
public final class BoundedMatcher {
  private static final long FREE_STEPS = 1_000_000;
  private static final long MAX_SAVED_STEPS = 50_000_000;
  private static final int STEPS_PER_CHAR = 32;
  private static final long FREE_NANOS = 1_000_000_000;
  private static final int NANOS_PER_CHAR = 500;

  private final UserPattern pattern;
  private final MeteredText text = new MeteredText(this::check);
  private final Matcher backtracking;
  private com.google.re2j.@Nullable Matcher linear;
  private long steps = FREE_STEPS;
  private boolean timed;
  private long nanos = FREE_NANOS;
  private long deadline;

  BoundedMatcher(UserPattern pattern) {
    this.pattern = pattern;
    this.backtracking = pattern.backtracking().matcher("");
    backtracking.useTransparentBounds(true);
  }

  /**
   * Whether the pattern matches anywhere in the text.
   *
   * @throws SlowPatternException if the allowance is used up, and on every call after that
   */
  public boolean find(CharSequence input) {
    text.set(input);
    long length = input.length() + 1L;
    steps = Math.min(steps, MAX_SAVED_STEPS) + length * STEPS_PER_CHAR;
    if (nanos > 0) {
      nanos = Math.min(nanos, FREE_NANOS) + length * NANOS_PER_CHAR;
    }
    return findFrom(0);
  }

  /** Looks for another match in the same text, from this index on. */
  public boolean findFrom(int from) {
    if (!timed) {
      try {
        return backtracking.reset(text).find(from);
      } catch (OutOfSteps | StackOverflowError e) {
        timed = true;
        if (EngineSyntax.fitsLinear(pattern.root())) {
          linear = EngineSyntax.linear(pattern.root()).matcher("");
        }
      }
    }
    return findInTime(from);
  }

  private boolean findInTime(int from) {
    if (nanos <= 0) {
      throw new SlowPatternException(pattern.source());
    }
    deadline = System.nanoTime() + nanos;
    try {
      boolean found =
          linear != null ? linear.reset(text).find(from) : backtracking.reset(text).find(from);
      nanos = deadline - System.nanoTime();
      return found;
    } catch (OutOfSteps | StackOverflowError e) {
      nanos = 0;
      throw new SlowPatternException(pattern.source());
    }
  }

  /** Whether the pattern has so far needed more steps than its texts' length warrants. */
  public boolean hasStruggled() {
    return timed;
  }

  public int start() {
    return linear != null ? linear.start() : backtracking.start();
  }

  public int end() {
    return linear != null ? linear.end() : backtracking.end();
  }

  /** Where the named group starts; the whole match stands in if the pattern has no such group. */
  public int start(String group) {
    String name = pattern.engineGroupName(group);
    if (name == null) {
      return start();
    }
    // re2j finds groups in a second pass, which costs no more than the one that just ended.
    deadline = System.nanoTime() + Long.MAX_VALUE / 2;
    return linear != null ? linear.start(name) : backtracking.start(name);
  }

  public int end(String group) {
    String name = pattern.engineGroupName(group);
    if (name == null) {
      return end();
    }
    return linear != null ? linear.end(name) : backtracking.end(name);
  }

  private void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    steps -= MeteredText.STEPS_PER_CHECK;
    if (timed ? System.nanoTime() - deadline > 0 : steps < 0) {
      throw new OutOfSteps();
    }
  }

  private static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }
}
