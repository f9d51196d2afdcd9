package dev.jmcp.core.client;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.config.Credentials;
import dev.jmcp.core.config.Instance;
import dev.jmcp.core.config.Proxies;
import dev.jmcp.core.config.Urls;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Words the failures of one request. No message quotes a page or a redirect's address: either can
 * hold a token.
 */
final class Failures {
  private final Instance instance;
  private final JenkinsPath path;
  private final Endpoint endpoint;

  Failures(Instance instance, JenkinsPath path, Endpoint endpoint) {
    this.instance = instance;
    this.path = path;
    this.endpoint = endpoint;
  }

  JmcpException ofStatus(int status, Headers headers, String page) {
    return switch (status) {
      case 401 -> notSignedIn();
      case 403 -> forbidden(headers, page);
      case 404, 410 ->
          new JmcpException(
              ErrorKind.NOT_FOUND,
              who() + " has no " + path + ", or hides it from " + user() + ".");
      case 407 -> proxyRefused(instance.url());
      case 429 -> badAnswer("was refused as one of too many (HTTP 429). Try again later");
      case 502, 503, 504 ->
          badAnswer(
              "failed with HTTP "
                  + status
                  + ": Jenkins is starting, overloaded or down behind its proxy. Try again later");
      default -> badAnswer("failed with HTTP " + status);
    };
  }

  private JmcpException notSignedIn() {
    Credentials credentials = instance.credentials();
    String cause =
        credentials == null
            ? " needs credentials, and none are set"
            : " rejected the token of " + user() + " (" + credentials.source() + ")";
    return new JmcpException(
        ErrorKind.AUTHENTICATION, who() + cause + ". To sign in, " + instance.howToSignIn() + ".");
  }

  private JmcpException forbidden(Headers headers, String page) {
    Matcher named =
        Pattern.compile("(anonymous)? is missing (?:the|a) (\\w{1,30}/\\w{1,30}) permission")
            .matcher(page);
    boolean found = named.find();
    String permission = found ? named.group(2) : endpoint.permission();
    boolean anonymous =
        (found && named.group(1) != null)
            || "anonymous".equals(headers.get("X-You-Are-Authenticated-As"));
    if (anonymous && instance.credentials() != null) {
      return new JmcpException(
          ErrorKind.AUTHENTICATION,
          who()
              + " took "
              + user()
              + " for anonymous. A proxy in front of it may drop the Authorization header.");
    }
    boolean basic = permission == null || permission.equals("Overall/Read");
    if (basic && instance.credentials() == null) {
      return notSignedIn();
    }
    return new JmcpException(
        ErrorKind.PERMISSION,
        permission == null
            ? who() + ", or a gateway in front of it, forbids " + user() + " to read " + path + "."
            : who()
                + " needs the "
                + permission
                + " permission for "
                + path
                + ", which "
                + user()
                + " lacks.");
  }

  JmcpException singleSignOn() {
    return new JmcpException(
        ErrorKind.AUTHENTICATION,
        who()
            + " answered "
            + path
            + " with a web page or a sign-in instead of data: single sign-on (SSO) intercepted the"
            + " request. An API token is needed, not a password: "
            + instance.howToSignIn()
            + ". If a gateway wants a header of its own, set headers_env.");
  }

  JmcpException moved(String newRoot) {
    return new JmcpException(
        ErrorKind.CONFIG,
        who()
            + " redirects to "
            + newRoot
            + ", where jmcp does not send your token. If that is your Jenkins, make it the"
            + " instance's url.");
  }

  JmcpException isFolder() {
    return new JmcpException(ErrorKind.USAGE, path + " is a folder, not a file.");
  }

  JmcpException tooLarge(long maxBytes) {
    String limit = maxBytes % (1 << 20) == 0 ? (maxBytes >> 20) + " MB" : maxBytes + " bytes";
    return pastLimit(limit);
  }

  JmcpException pastLimit(String limit) {
    return new JmcpException(
        ErrorKind.LIMIT,
        "The answer of " + who() + " to " + path + " is past the limit of " + limit + ".");
  }

  JmcpException badAnswer(String what) {
    return new JmcpException(
        ErrorKind.BAD_RESPONSE, "The request for " + path + " to " + who() + " " + what + ".");
  }

  JmcpException ofBody(IOException e) {
    if (e instanceof SocketTimeoutException) {
      return timeout("stalled in its answer to");
    }
    return badAnswer(
        e instanceof ZipException
            ? "got an answer whose gzip data is corrupt"
            : "got an answer that was cut short. Try again");
  }

  /** A failure before any answer came from {@code url}, which is Jenkins or its file storage. */
  JmcpException ofConnection(IOException e, URI url) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof SocketTimeoutException) {
      return timeout("did not answer");
    }
    if (e instanceof ProtocolException) {
      return badAnswer("got an answer that is not HTTP. Check the scheme and port of its url");
    }
    if (message.startsWith("Unable to tunnel") && message.contains(" 407")) {
      return proxyRefused(url);
    }
    Proxies.Server proxy = instance.proxies().to(url).orElse(null);
    String advice;
    if (e instanceof SSLException) {
      advice = tlsAdvice(e);
    } else if (e instanceof UnknownHostException) {
      advice = "the host name is unknown. Check the url, your VPN, and the proxy setting";
    } else if (isReset(e) && Urls.isHttps(url)) {
      advice = "it closed the connection. If it wants a client certificate, set client_cert";
    } else {
      advice = message + ". Check the url, your VPN, and the proxy setting";
    }
    boolean own = Urls.origin(url).equals(Urls.origin(instance.url()));
    return new JmcpException(
        ErrorKind.UNREACHABLE,
        "Cannot reach "
            + (own ? who() + " at " + instance.url() : "the file storage of " + who())
            + (proxy == null ? "" : " through " + describe(proxy))
            + ": "
            + advice
            + ".");
  }

  /** Whether the connection was made and then lost, which is worth another try. */
  static boolean isReset(IOException e) {
    String message = String.valueOf(e.getMessage());
    return message.contains("reset")
        || message.contains("Unexpected end of file")
        || message.contains("Broken pipe")
        || message.contains("Error writing to server");
  }

  private static String tlsAdvice(IOException e) {
    String message = String.valueOf(e.getMessage());
    if (message.contains("No subject alternative") || message.contains("No name matching")) {
      return "its TLS certificate is for another host name. Use that name in the url";
    }
    if (message.contains("validity check failed") || message.contains("NotAfter")) {
      return "its TLS certificate has expired or is not valid yet";
    }
    if (e.getCause() instanceof CertificateException) {
      return "its TLS certificate is not trusted. Set ca_bundle to the PEM file of your company's"
          + " certificate authority";
    }
    return message.contains("Unsupported or unrecognized SSL message")
        ? "it does not speak TLS on this port. Check the scheme and port of the url"
        : "TLS failed (" + message + "). If it wants a client certificate, check client_cert";
  }

  private JmcpException proxyRefused(URI url) {
    Proxies.Server proxy = instance.proxies().to(url).orElse(null);
    return new JmcpException(
        ErrorKind.UNREACHABLE,
        "Cannot reach "
            + who()
            + ": "
            + describe(proxy)
            + " wants a valid user and password (HTTP 407). Give them as"
            + " http://user:password@host:port.");
  }

  private static String describe(Proxies.@Nullable Server proxy) {
    return proxy == null
        ? "a proxy"
        : "the proxy " + proxy.host() + ":" + proxy.port() + " (" + proxy.source() + ")";
  }

  private JmcpException timeout(String what) {
    return new JmcpException(
        ErrorKind.TIMEOUT,
        who()
            + " "
            + what
            + " "
            + path
            + ", and the time limit is "
            + seconds(instance.timeout())
            + ". To wait longer, raise instances."
            + instance.name()
            + ".timeout.");
  }

  static String seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }

  private String who() {
    return "Jenkins '" + instance.name() + "'";
  }

  private String user() {
    return instance.user() == null ? "the anonymous user" : "user '" + instance.user() + "'";
  }
}
