package dev.jmcp.core.logs;

import dev.jmcp.core.config.LogRules;
import dev.jmcp.core.query.Context;
import dev.jmcp.core.query.Request;
import dev.jmcp.loganalysis.diagnosis.Analyzer;
import dev.jmcp.loganalysis.rules.Severity;
import dev.jmcp.loganalysis.rules.UserRules;
import java.util.Locale;

/** The one analyzer, with the user's rules from the config. */
public final class Analyzers {
  private Analyzers() {}

  /** Masks what it returns as this call must. */
  public static Analyzer of(Request request) {
    return of(request.context()).maskingWith(request.masker());
  }

  static Analyzer of(Context context) {
    return context.configured(
        Analyzer.class, each -> new Analyzer(rules(each.config().logRules())));
  }

  private static UserRules rules(LogRules rules) {
    return new UserRules(
        rules.extraErrorPatterns().stream()
            .map(
                error ->
                    new UserRules.ErrorPattern(
                        error.regex(),
                        error.category(),
                        Severity.valueOf(error.severity().toUpperCase(Locale.ROOT))))
            .toList(),
        rules.ignorePatterns(),
        rules.noisePatterns());
  }
}
