package dev.jmcp.cli.mcp;

import dev.jmcp.cli.Commands;
import dev.jmcp.cli.command.Command;
import dev.jmcp.cli.command.CommandHelp;
import dev.jmcp.core.Toolset;
import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.config.Config;
import dev.jmcp.core.query.Param;
import dev.jmcp.core.query.Query;
import dev.jmcp.core.query.Scope;
import dev.jmcp.mcp.PromptTemplate;
import dev.jmcp.mcp.ToolSchemas;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** docs/reference.md, from the catalogue. */
final class ReferencePage {
  private static final String INTRODUCTION =
      """
      # Reference

      Every tool, command, prompt and exit code. This page is generated from the catalogue, and a \
      test fails when it is out of date. To rewrite it and the schema snapshots:

      ```
      %s
      ```

      A tool's parameter is also an option of its command: `max_lines` is `--max-lines`, and a \
      flag that is on by default, such as `ignore_case`, is `--no-ignore-case`. A number above its \
      maximum counts as the maximum. These are shared:

      | Parameter | Meaning |
      |---|---|
      | `instance` | An instance's name, or a unique part of it |
      | `job` | `folder/job`, `folder/job/42`, or a link to a job or build |
      | `build` | A number or a permalink such as `lastFailedBuild`; by default the one in `job`, \
      else `lastBuild` |
      | `cursor` | Continues a cut answer; `omitted[].next` supplies it |
      | `--json` | Prints what the tool returns as `structuredContent` |
      | `--no-limit`, `--no-mask` | Lift the size limit; show secrets. MCP has neither |
      | `--web` | Opens the job or build in a browser |

      """
          .formatted(GeneratedFilesTest.REWRITE);

  private final StringBuilder page = new StringBuilder(INTRODUCTION);
  private final List<Command> commands = Commands.all();
  private final Config defaults;

  private ReferencePage(Config defaults) {
    this.defaults = defaults;
  }

  static String text(Config defaults) {
    ReferencePage reference = new ReferencePage(defaults);
    reference.toolsets();
    reference.commandsWithoutATool();
    reference.prompts();
    reference.exitCodes();
    return reference.page.toString();
  }

  private void toolsets() {
    table("Toolset", "Tools");
    for (Toolset toolset : Toolset.values()) {
      row(
          code(toolset.id()),
          toolset.queries().stream()
              .map(query -> "[%1$s](#%1$s)".formatted(query.name()))
              .collect(Collectors.joining(", ")));
    }
    for (Toolset toolset : Toolset.values()) {
      block("## " + toolset.title() + " (" + code(toolset.id()) + ")");
      toolset.queries().forEach(this::tool);
    }
  }

  private void tool(Query<?> query) {
    block("### " + query.name());
    block(
        escaped(ToolSchemas.description(query))
            + (query.writesLocally() ? " Writes files on this machine." : "")
            + (query.isOffered().test(defaults)
                ? ""
                : " Offered only when [switched on](configuration.md)."));
    Optional<Command> command = commands.stream().filter(each -> runs(each, query)).findFirst();
    command.ifPresent(this::usage);
    List<Param<?>> extras = command.map(Command::extras).orElse(List.of());
    parameters(query.params(), extras);
  }

  private void commandsWithoutATool() {
    block("## Commands without a tool");
    for (Command command : commands) {
      if (Toolset.find(query -> runs(command, query)).isEmpty()) {
        block("### jmcp " + command.name());
        block(escaped(command.title()) + ".");
        usage(command);
        parameters(
            command.query() == null ? List.of() : command.query().params(), command.extras());
      }
    }
  }

  private static boolean runs(Command command, Query<?> query) {
    return command.query() != null && command.query().name().equals(query.name());
  }

  private void usage(Command command) {
    block("```\n" + CommandHelp.usage(command) + "\n```");
  }

  private void parameters(List<Param<?>> params, List<Param<?>> options) {
    List<String> target =
        params.stream()
            .filter(ReferencePage::namesTheTarget)
            .map(p -> code(p.name()) + (p.isRequired() ? " (required)" : "") + allByDefault(p))
            .toList();
    if (!target.isEmpty()) {
      block("Takes " + String.join(", ", target) + ".");
    }
    List<Param<?>> shown =
        params.stream().filter(p -> !namesTheTarget(p) && !p.equals(Scope.CURSOR)).toList();
    if (shown.isEmpty() && options.isEmpty()) {
      return;
    }
    page.append('\n');
    table("Parameter", "Type", "Meaning");
    shown.forEach(param -> parameter(param.name(), param));
    for (Param<?> option : options) {
      String prefix = Boolean.TRUE.equals(option.defaultValue()) ? "--no-" : "--";
      parameter(prefix + option.name().replace('_', '-'), option);
    }
  }

  private static boolean namesTheTarget(Param<?> param) {
    return Scope.BUILD.params().stream().anyMatch(shared -> shared.name().equals(param.name()));
  }

  private static String allByDefault(Param<?> param) {
    return "all".equals(param.defaultValue()) ? " (default all)" : "";
  }

  private void parameter(String name, Param<?> param) {
    String type = ToolSchemas.jsonType(param.type()) + (param.isRequired() ? ", required" : "");
    String meaning = name.startsWith("--no-") ? "Turn off: " + param.description() : param.help();
    row(code(name), type, escaped(meaning));
  }

  private void prompts() {
    block("## Prompts\n");
    table("Prompt", "Arguments", "Task");
    for (PromptTemplate prompt : PromptTemplate.ALL) {
      row(
          code(prompt.name()),
          prompt.params().stream()
              .map(param -> code(param.name()) + ": " + escaped(param.help()))
              .collect(Collectors.joining("; ")),
          prompt.description());
    }
  }

  private void exitCodes() {
    block("## Exit codes\n");
    table("Code", "`error.kind` under `--json`", "Meaning");
    row("0", "", "Answered, even if the build is red");
    row("1", "", "With `--exit-status`: the build has not succeeded");
    Arrays.stream(ErrorKind.values())
        .sorted(Comparator.comparingInt(ErrorKind::exitCode))
        .forEach(
            kind ->
                row(
                    Integer.toString(kind.exitCode()),
                    code(kind.name().toLowerCase(Locale.ROOT)),
                    kind.meaning()));
  }

  private void block(String text) {
    page.append('\n').append(text).append('\n');
  }

  private void table(String... headings) {
    row(headings);
    page.append("|---".repeat(headings.length)).append("|\n");
  }

  private void row(String... cells) {
    page.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String code(String name) {
    return "`" + name + "`";
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\\\|*<]", "\\\\$0");
  }
}
