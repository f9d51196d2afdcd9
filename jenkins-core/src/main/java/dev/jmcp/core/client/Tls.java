package dev.jmcp.core.client;

import dev.jmcp.core.config.Instance;
import java.net.HttpURLConnection;

final class Tls {
  Tls(Instance instance) {}

  void secure(HttpURLConnection connection, boolean toController) {}
}
