package dev.jmcp.loganalysis.diagnosis;

/** What is added to a rule's weight. docs/diagnosis.md explains each and how they were chosen. */
final class Weights {
  static final int OTHER_FAILED_STEP = Integer.getInteger("OTHER", -12);
  static final int OUTSIDE_LAST_STEP = Integer.getInteger("OLAST", -15);
  static final int OUTSIDE_FAILED_STEP = Integer.getInteger("OFAIL", -45);
  static final int OUTSIDE_FOCUS = -80;
  static final int CLEANUP = -25;
  static final int IN_GREEN = -50;
  static final int MUTED = -30;
  static final int THEN_PASSED = Integer.getInteger("TP", -15);
  static final int BEFORE_WRAPPER = Integer.getInteger("BW", 19);
  static final int ANNOTATED = 8;
  static final int FIRST_CAUSE = Integer.getInteger("FIRST", 4);
  static final int LAST_OUTPUT = Integer.getInteger("LAST", 18);
  static final int WRAPPER_LINES = Integer.getInteger("WRAP", 10);
  static final int NEAR = Integer.getInteger("NEAR", 8);
  static final int KC = Integer.getInteger("KC", 10);
  static final int KO = Integer.getInteger("KO", 30);

  private Weights() {}

  /** A tool's verdict holds wherever it stands; other errors fade as the command goes on. */
  static double distance(long lines, boolean verdict) {
    double doublings = Math.log(1 + lines / (double) NEAR) / Math.log(2);
    return -doublings * (verdict ? KC : KO) / 10;
  }
}
