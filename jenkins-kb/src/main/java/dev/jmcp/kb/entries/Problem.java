package dev.jmcp.kb.entries;

/** Something wrong in an entry's file. Lines count from 1. */
public record Problem(String file, int line, String message) {
  @Override
  public String toString() {
    return file + ":" + line + ": " + message;
  }
}
