package dev.jmcp.loganalysis.diagnosis;

/** What is added to a rule's weight. docs/diagnosis.md says how these were chosen. */
final class Weights {
  // Where the line is. The failed step itself adds nothing.
  static final int OTHER_FAILED_STEP = -12;
  static final int OUTSIDE_LAST_STEP = -20;
  static final int OUTSIDE_FAILED_STEP = -45;
  static final int OUTSIDE_FOCUS = -80;
  static final int CLEANUP = -25;

  // What else is known about it.
  static final int IN_GREEN = -50;
  static final int MUTED = -30;
  static final int THEN_PASSED = -15;
  static final int WRAPPER = -10;
  static final int FIRST_CAUSE = 4;
  static final int ANNOTATED = 8;

  // In place of a rule's weight, for what a command printed last.
  static final int LAST_OUTPUT = 19;
  static final int BEFORE_WRAPPER = 20;
  static final int HARMLESS_END = -12;

  /** A tool's word that something failed counts as an end of the step this many lines later. */
  static final int WRAPPER_LINES = 10;

  private static final double NEAR_LINES = 8;

  private Weights() {}

  /** A tool's verdict holds wherever it stands; other errors fade as the command goes on. */
  static double distance(long lines, boolean verdict) {
    double doublings = Math.log(1 + lines / NEAR_LINES) / Math.log(2);
    return doublings * (verdict ? -1 : -5);
  }
}
