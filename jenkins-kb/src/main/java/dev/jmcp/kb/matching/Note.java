package dev.jmcp.kb.matching;

/** What an entry says about one error. */
public record Note(Kind kind, String id) {
  public enum Kind {
    ISSUE,
    NOISE,
    CONSEQUENCE
  }

  /** Whether the error is not to be shown as a cause. */
  public boolean setsAside() {
    return kind != Kind.ISSUE;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case ISSUE -> "known issue " + id;
      case NOISE -> "known noise (" + id + ")";
      case CONSEQUENCE -> "consequence of " + id;
    };
  }
}
