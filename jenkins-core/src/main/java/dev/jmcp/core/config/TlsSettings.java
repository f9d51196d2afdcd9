package dev.jmcp.core.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Whom an instance's connections trust, and the certificate that they show. */
public record TlsSettings(
    boolean verify,
    @Nullable Path caBundle,
    @Nullable Path clientCert,
    @Nullable Path clientKey,
    @Nullable String keyPassword) {
  static final TlsSettings DEFAULT = new TlsSettings(true, null, null, null, null);

  @Override
  public String toString() {
    return "TlsSettings[verify=" + verify + "]";
  }
}
