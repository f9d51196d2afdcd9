package dev.jmcp.core.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jmcp.core.builds.Parameter;
import dev.jmcp.core.query.Request;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parameter that a job takes. A password has no {@code defaultValue}. */
public record JobParameter(
    @Nullable String name,
    @Nullable String type,
    @Nullable String defaultValue,
    List<String> choices,
    @Nullable String description) {

  /** Plugins export {@code choices} in several shapes; only a list counts. */
  public record Exported(
      @Nullable String name,
      @Nullable String type,
      @Nullable String description,
      Parameter.@Nullable Exported defaultParameterValue,
      @Nullable JsonNode choices) {

    public JobParameter shown(Request request) {
      // A description can repeat a secret default.
      request.hide(Parameter.secretsOf(Stream.ofNullable(defaultParameterValue).toList()));
      Stream<JsonNode> options =
          choices != null && choices.isArray() ? choices.valueStream() : Stream.empty();
      return new JobParameter(
          name,
          type == null ? null : type.replace("ParameterDefinition", "").toLowerCase(Locale.ROOT),
          defaultParameterValue == null ? null : defaultParameterValue.shown().value(),
          options.map(choice -> request.masker().maskValue(name, choice.asText())).toList(),
          description);
    }
  }
}
