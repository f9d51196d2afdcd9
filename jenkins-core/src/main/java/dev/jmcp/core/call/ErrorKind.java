package dev.jmcp.core.call;

/** What went wrong, as far as the caller's next move depends on it. */
public enum ErrorKind {
  INTERNAL(70, "A fault in jmcp itself"),
  USAGE(2, "An argument is missing, malformed or ambiguous"),
  CONFIG(3, "The configuration or a knowledge entry is broken"),
  NOT_FOUND(4, "No such job, build or file, or it is hidden from you"),
  AUTHENTICATION(5, "Jenkins rejected the credentials, or single sign-on intercepted them"),
  PERMISSION(6, "The user lacks a Jenkins permission"),
  UNREACHABLE(7, "No connection: DNS, TCP, proxy or TLS"),
  TIMEOUT(8, "Jenkins did not answer in time"),
  BAD_RESPONSE(9, "Jenkins answered with an error, or with something cut short or malformed"),
  LIMIT(10, "The input is past a documented limit"),
  LOCAL_FILE(11, "A local file could not be read or written"),
  CANCELLED(130, "The call was cancelled");

  private final int exitCode;
  private final String meaning;

  ErrorKind(int exitCode, String meaning) {
    this.exitCode = exitCode;
    this.meaning = meaning;
  }

  public int exitCode() {
    return exitCode;
  }

  public String meaning() {
    return meaning;
  }
}
