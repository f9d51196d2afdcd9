package dev.jmcp.core.answer;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A call that an answer suggests, in MCP's terms. The terminal shows it as a command. */
public record Call(String tool, Map<String, Object> arguments) {
  public Call {
    arguments = Collections.unmodifiableMap(new LinkedHashMap<>(arguments));
  }

  public Call with(String name, Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(arguments);
    changed.put(name, value);
    return new Call(tool, changed);
  }
}
