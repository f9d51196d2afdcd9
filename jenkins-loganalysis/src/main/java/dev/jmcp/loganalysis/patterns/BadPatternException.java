package dev.jmcp.loganalysis.patterns;

/** A regex that does not compile. The message says what is wrong and where, without the regex. */
public final class BadPatternException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  BadPatternException(String message) {
    super(message);
  }
}
