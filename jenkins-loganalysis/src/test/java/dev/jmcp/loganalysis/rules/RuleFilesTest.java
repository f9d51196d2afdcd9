package dev.jmcp.loganalysis.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jmcp.loganalysis.scan.LogScanner;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class RuleFilesTest {
  private final RuleSet rules = new RuleSet(UserRules.NONE);

  @Test
  void everyRuleHasAnExampleAndIsTheFirstToMatchIt() {
    LogScanner scanner = new LogScanner(rules);
    SoftAssertions softly = new SoftAssertions();
    for (Rule rule : rules.rules()) {
      softly.assertThat(rule.examples()).as("examples of %s", rule.name()).isNotEmpty();
      for (String example : rule.examples()) {
        Rule found = scanner.classify(List.of(example))[0];
        softly.assertThat(found == null ? "none" : found.name()).as(example).isEqualTo(rule.name());
      }
    }
    softly.assertAll();
  }

  @Test
  void everyRegexCompiles() {
    for (Rule rule : rules.rules()) {
      BlockShape shape = rule.shape();
      Stream.concat(
              Stream.of(
                  shape.from(),
                  shape.above(),
                  shape.below(),
                  shape.until(),
                  shape.through(),
                  shape.location(),
                  rule.regex()),
              shape.messages().stream().map(BlockShape.Message::regex))
          .filter(Objects::nonNull)
          .forEach(regex -> assertThat(regex.pattern()).isNotNull());
    }
  }

  @Test
  void namesAreUnique() {
    assertThat(rules.rules().stream().map(Rule::name)).doesNotHaveDuplicates();
  }

  @Test
  void aMistakeIsReportedWithItsLine() {
    assertThatThrownBy(() -> RuleFile.parse("tool", "[a]\nliteral: abc\nregx: abc\n"))
        .hasMessage("tool.rules:3: unknown key 'regx'");
  }
}
