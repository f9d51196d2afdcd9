package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.masking.Masker;
import dev.jmcp.loganalysis.rules.Role;
import dev.jmcp.loganalysis.rules.Rule;
import dev.jmcp.loganalysis.rules.Severity;
import dev.jmcp.loganalysis.scan.Hit;
import dev.jmcp.loganalysis.scan.ScannedLog;
import dev.jmcp.loganalysis.scan.Signatures;
import dev.jmcp.loganalysis.text.LineSet;
import dev.jmcp.loganalysis.text.LogLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The only way by which text leaves this package: masked first, and cut afterwards. */
final class ShownText {
  private static final int MAX_LINE = 300;

  private final ScannedLog log;
  private final Masker masker;

  ShownText(ScannedLog log, Masker masker) {
    this.log = log;
    this.masker = masker;
  }

  List<LogLine> lines(LineSet wanted) {
    List<LogLine> lines = new ArrayList<>();
    for (LogLine line : log.log().read(wanted)) {
      String text = masker.mask(line.text());
      lines.add(
          new LogLine(
              line.line(), text.length() > MAX_LINE ? text.substring(0, MAX_LINE) + "…" : text));
    }
    return lines;
  }

  Map<Long, String> messages(List<Hit> hits) {
    LineSet.Builder wanted = LineSet.builder();
    hits.forEach(hit -> wanted.add(hit.line()));
    Map<Long, String> messages = new HashMap<>();
    lines(wanted.build()).forEach(line -> messages.put(line.line(), line.text().strip()));
    return messages;
  }

  Finding finding(Candidate candidate) {
    Block block = candidate.block();
    LineSet.Builder wanted = LineSet.builder();
    block.lines().forEach(line -> wanted.add(line.number()));
    List<String> texts = lines(wanted.build()).stream().map(LogLine::text).toList();
    String message = texts.get(block.lines().indexOf(block.message())).strip();
    Rule rule = candidate.anchor().rule();
    Location location =
        rule == null
            ? Location.UNKNOWN
            : Location.of(rule, texts.get(block.lines().indexOf(candidate.anchor())), texts);
    return new Finding(
        message,
        block.message().number(),
        block.first().number(),
        block.last().number(),
        String.join("\n", texts.subList(0, Math.min(30, texts.size()))),
        rule == null ? "generic" : rule.category(),
        rule == null ? Severity.LOW : rule.severity(),
        location.file(),
        location.line(),
        candidate.why(),
        candidate.count(),
        candidate.anchor().is(Role.WRAPPER),
        candidate.inGreen(),
        candidate.lastOutput(),
        Signatures.of(message));
  }
}
