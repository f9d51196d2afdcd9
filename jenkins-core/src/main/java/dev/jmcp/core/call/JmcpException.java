package dev.jmcp.core.call;

/** A failure that the user can act on. Its message names the cause and the fix. */
public final class JmcpException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorKind kind;

  public JmcpException(ErrorKind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public JmcpException(ErrorKind kind, String message, Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public ErrorKind kind() {
    return kind;
  }

  /** Whether Jenkins has, or lets this user see, no such thing, as opposed to failing. */
  public boolean isRefusal() {
    return kind == ErrorKind.NOT_FOUND || kind == ErrorKind.PERMISSION;
  }
}
