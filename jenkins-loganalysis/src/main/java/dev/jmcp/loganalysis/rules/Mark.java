package dev.jmcp.loganalysis.rules;

/** What a CI runner's own line says about the course of the build. */
public enum Mark {
  NONE,
  STEP_START,
  STEP_PASSED,
  /** The step that began at the last {@link #STEP_START} failed. */
  STEP_FAILED,
  /** What follows is clean-up, which runs whatever the result. */
  CLEANUP,
  BUILD_PASSED,
  BUILD_FAILED
}
