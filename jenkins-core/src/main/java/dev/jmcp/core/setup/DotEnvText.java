package dev.jmcp.core.setup;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.config.EditableSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A .env file that is changed in place. */
record DotEnvText(String text) {

  /** Replaces the variable's value, or adds a line. All others must read as before. */
  DotEnvText with(String name, String value) {
    String quoted =
        value.matches("[\\w.@-]+")
            ? value
            : "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    Map<String, String> wanted = new HashMap<>(EditableSettings.variables(text));
    wanted.put(name, value);

    String replaced =
        Pattern.compile(
                "(?m)^(\\h*(?:export\\h+)?"
                    + Pattern.quote(name)
                    + "\\h*=)(?:\\h*'[^'\\v]*'|\\h*\"[^\"\\v]*\"|\\h*[^#\\s]\\S*)?")
            .matcher(text)
            .replaceAll("$1" + Matcher.quoteReplacement(quoted));
    String newline = TextFiles.newlineOf(text);
    String appended =
        text + (text.isEmpty() || text.endsWith("\n") ? "" : newline) + name + "=" + quoted;
    for (String changed : new String[] {replaced, appended + newline}) {
      if (EditableSettings.variables(changed).equals(wanted)) {
        return new DotEnvText(changed);
      }
    }
    throw new JmcpException(
        ErrorKind.USAGE,
        name
            + " cannot be stored in the .env file: the value holds ${...}, or the file has an open"
            + " quote or a line that refers to it. Set it in the environment. Nothing was changed.");
  }
}
