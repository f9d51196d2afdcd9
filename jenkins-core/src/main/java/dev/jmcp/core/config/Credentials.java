package dev.jmcp.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;

/**
 * A user and a token or password.
 *
 * @param source where they were read from, for people
 */
public record Credentials(String user, String token, String source) {
  /** The value of an Authorization header. */
  public String basic() {
    return "Basic " + pair();
  }

  List<String> secrets() {
    return List.of(token, pair());
  }

  private String pair() {
    return Base64.getEncoder().encodeToString((user + ":" + token).getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "Credentials[" + user + "]";
  }
}
