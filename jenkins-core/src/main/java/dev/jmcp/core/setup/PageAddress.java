package dev.jmcp.core.setup;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.config.Urls;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The address of any page of a Jenkins, without its query. */
public record PageAddress(String origin, List<String> segments) {
  /** What can follow the root in the address of a page. */
  private static final Set<String> PAGES =
      Set.of(
          """
          api asynchPeople blue builds computer configure configureSecurity credentials job
          jobConfigHistory label lockable-resources log login loginError manage me newJob
          pluginManager queue script search securityRealm systemInfo user view whoAmI
          """
              .strip()
              .split("\\s+"));

  public static PageAddress parse(String pasted) {
    String text = pasted.strip().replaceFirst("(?s)[?#].*", "");
    String withScheme = text.contains("://") ? text : "https://" + text;
    if (withScheme.matches("(?s)[^/]*//[^/]*@.*")) {
      throw new JmcpException(
          ErrorKind.USAGE,
          "The URL holds a user or token. Leave them out: setup asks for the token, or reads it"
              + " from stdin.");
    }
    // A job's name, as a browser shows it, can hold characters that a URI may not.
    URI url = Urls.parse(withScheme.replaceFirst("(?s)(?<!/)(/(?:job|view)/).*", "$1"));
    if (url == null) {
      throw new JmcpException(
          ErrorKind.USAGE,
          "That is not a web address. Paste that of any Jenkins page, such as"
              + " https://ci.example.com/job/shop/.");
    }
    return of(url);
  }

  static PageAddress of(URI url) {
    String path = URI.create(url.toASCIIString()).normalize().getRawPath();
    return new PageAddress(
        Urls.origin(url), Arrays.stream(path.split("/")).filter(s -> !s.isEmpty()).toList());
  }

  URI root() {
    return new PageAddress(origin, segments.stream().takeWhile(s -> !PAGES.contains(s)).toList())
        .url();
  }

  /** Whether this is a page of the Jenkins at {@code root}, and not of one further down. */
  boolean isPageOf(URI root) {
    PageAddress other = of(root);
    int length = other.segments.size();
    return origin.equals(other.origin)
        && segments.size() >= length
        && segments.subList(0, length).equals(other.segments)
        && (segments.size() == length || PAGES.contains(segments.get(length)));
  }

  URI url() {
    return URI.create(origin + "/" + String.join("/", segments) + (segments.isEmpty() ? "" : "/"));
  }
}
