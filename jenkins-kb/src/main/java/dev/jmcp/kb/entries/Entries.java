package dev.jmcp.kb.entries;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entries of a folder at one moment, by file name, with what is wrong in their files. */
public record Entries(List<Entry> all, List<Problem> problems) {
  public static final Entries NONE = new Entries(List.of(), List.of());

  public static Entries of(List<EntryFile> files) {
    List<Entry> all = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    for (EntryFile file : files) {
      if (file.entry() != null) {
        all.add(file.entry());
      }
      problems.addAll(file.problems());
    }
    return new Entries(List.copyOf(all), List.copyOf(problems));
  }

  public Entries plus(Entries more) {
    List<Entry> entries = new ArrayList<>(all);
    entries.addAll(more.all);
    List<Problem> allProblems = new ArrayList<>(problems);
    allProblems.addAll(more.problems);
    return new Entries(entries, allProblems);
  }

  /** See {@link Entry#appliesTo}. Problems all stay, as a broken entry's scope is unknown. */
  public Entries applyingTo(@Nullable String instance, @Nullable String job) {
    return all.isEmpty()
        ? this
        : new Entries(all.stream().filter(e -> e.appliesTo(instance, job)).toList(), problems);
  }

  /** By file name or stem, else the first with this id, which may be typed as KB-7 or just 7. */
  public Optional<Entry> find(String name) {
    String typed = name.strip();
    String digits = typed.replaceFirst("(?i)^KB-?", "");
    long number = digits.matches("\\d{1,18}") ? Long.parseLong(digits) : -1;
    return all.stream()
        .filter(entry -> isNameOf(entry, typed))
        .findFirst()
        .or(() -> all.stream().filter(entry -> Ids.number(entry.id()) == number).findFirst());
  }

  private static boolean isNameOf(Entry entry, String typed) {
    return typed.equalsIgnoreCase(entry.stem())
        || typed.equalsIgnoreCase(entry.stem() + ".md")
        || typed.equalsIgnoreCase(entry.file());
  }
}
