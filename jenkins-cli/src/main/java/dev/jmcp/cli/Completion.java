package dev.jmcp.cli;

import dev.jmcp.cli.command.Command;
import dev.jmcp.cli.command.CommandHelp;
import dev.jmcp.cli.command.Session;
import dev.jmcp.core.config.Config;
import dev.jmcp.core.config.Instance;
import java.util.List;
import java.util.Optional;

/** Answers the shells' completion scripts, so that those list no command or option themselves. */
final class Completion {
  static final String COMMAND = "__complete";

  private Completion() {}

  /** Prints what can follow the words before the last one and starts with that. */
  static void answer(List<String> words, Session session) {
    String typed = words.isEmpty() ? "" : words.get(words.size() - 1);
    List<String> before = words.isEmpty() ? words : words.subList(0, words.size() - 1);
    candidates(before, typed, session).stream()
        .filter(candidate -> candidate.startsWith(typed))
        .distinct()
        .forEach(session.screen()::line);
  }

  private static List<String> candidates(List<String> before, String typed, Session session) {
    Optional<Command> command = Commands.namedBy(before);
    if (command.isEmpty()) {
      String family =
          before.isEmpty() || before.equals(List.of("help")) ? "" : String.join(" ", before) + " ";
      return Commands.all().stream()
          .map(Command::name)
          .filter(name -> name.startsWith(family))
          .map(name -> name.substring(family.length()).split(" ", 2)[0])
          .toList();
    }
    if (typed.startsWith("-")) {
      return CommandHelp.optionNames(command.get());
    }
    boolean wantsInstance =
        (before.size() == command.get().nameWords() && command.get().takesInstance())
            || before.get(before.size() - 1).equals("--instance");
    return wantsInstance
        ? Config.load(session.environment()).instances().stream().map(Instance::name).toList()
        : List.of();
  }
}
