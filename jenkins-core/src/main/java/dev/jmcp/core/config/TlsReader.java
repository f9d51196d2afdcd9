package dev.jmcp.core.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the TLS keys of an instance. The files that they name are parsed on first use. */
record TlsReader(Home home, Variables variables, List<String> errors) {
  TlsSettings read(Setting.Section keys) {
    boolean verify = BadSetting.orElse(() -> keys.get("verify_tls").flag(true), true, errors);
    Path caBundle = file(keys.get("ca_bundle"));
    Path cert = ownFile(keys.get("client_cert"));
    Path key = ownFile(keys.get("client_key"));
    if (cert == null && key != null) {
      throw keys.get("client_key").bad("needs client_cert as well");
    }
    Setting password = keys.get("client_key_password_env");
    return new TlsSettings(
        verify || caBundle != null,
        caBundle == null && verify ? bundleOfOtherTools() : caBundle,
        cert,
        key == null ? cert : key,
        password.text("").isEmpty() ? null : variables.secretNamedBy(password));
  }

  /** Companies set these for Python, curl and OpenSSL. */
  private @Nullable Path bundleOfOtherTools() {
    for (String variable : List.of("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")) {
      String value = variables.setting(variable);
      Path file = value == null ? null : variables.hiddenPath(home.folder(), value);
      if (file != null && Files.isRegularFile(file)) {
        return file;
      }
    }
    return null;
  }

  private @Nullable Path ownFile(Setting setting) {
    Path file = file(setting);
    if (file != null && !home.mayReadSecrets(file)) {
      throw setting.bad("lies outside its home, and " + home.howToTrust());
    }
    return file;
  }

  private @Nullable Path file(Setting setting) {
    String text = setting.text("");
    if (text.isEmpty()) {
      return null;
    }
    Path file = variables.hiddenPath(home.folder(), text);
    if (!Files.isRegularFile(file)) {
      // As typed: expanded, it could show the value of any variable.
      throw setting.bad(
          "names no file: " + text + " (relative paths start at " + home.folder() + ")");
    }
    return file;
  }
}
