package dev.jmcp.kb.drafts;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.jmcp.kb.entries.Entry;
import dev.jmcp.kb.entries.Ids;
import dev.jmcp.kb.entries.KnowledgeException;
import dev.jmcp.kb.entries.KnowledgeFolder;
import dev.jmcp.loganalysis.masking.Masker;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes drafts: always a new file, whole or not at all, also when several processes do at once.
 */
public final class Drafts {
  private static final int MAX_CHARS = 200_000;

  private final KnowledgeFolder folder;
  private final Masker masker;
  private final LocalDate today;
  private long highestNumber = -1;

  public record Written(String id, Path file) {}

  public Drafts(KnowledgeFolder folder, Masker masker, LocalDate today) {
    this.folder = folder;
    this.masker = masker;
    this.today = today;
  }

  /** Its patterns must have been {@linkplain Patterns#checked checked}. */
  public Written add(NewEntry entry) throws IOException {
    String slug = EntryText.slug(masker.mask(entry.heading().title()));
    if (highestNumber < 0) {
      highestNumber = highestNumberInUse();
    }
    while (true) {
      long number = ++highestNumber;
      String id = Ids.of(number);
      Path file = folder.draftsPath().resolve(id + "-" + slug + ".md");
      if (publish(id, name -> Ids.number(name) == number, file, entry.text(id, today, masker))) {
        return new Written(id, file);
      }
    }
  }

  /** Its patterns must have been {@linkplain Patterns#checked checked}. */
  public Written add(Update update) throws IOException {
    String id = update.entry().id();
    String text = update.text(today, masker);
    for (int attempt = 1; ; attempt++) {
      String name = id + "-update-" + today + (attempt == 1 ? "" : "-" + attempt) + ".md";
      Path file = folder.draftsPath().resolve(name);
      if (publish(name, name::equalsIgnoreCase, file, text)) {
        return new Written(id, file);
      }
    }
  }

  /** Broken files count too, by their names. */
  private long highestNumberInUse() {
    Stream<String> ids = folder.entries().plus(folder.drafts()).all().stream().map(Entry::id);
    return Stream.concat(ids, names().stream()).mapToLong(Ids::number).reduce(0, Math::max);
  }

  private List<String> names() {
    List<String> names = new ArrayList<>(KnowledgeFolder.names(folder.draftsPath()));
    names.addAll(KnowledgeFolder.names(folder.path()));
    return names;
  }

  /**
   * Only one writer can create the hidden file for a claim, and it turns into the draft in one
   * step. So whoever gets the claim next sees that draft, and gives way.
   */
  private boolean publish(String claim, Predicate<String> isRival, Path file, String text)
      throws IOException {
    if (text.length() > MAX_CHARS) {
      throw new KnowledgeException("A draft holds at most " + MAX_CHARS + " characters.");
    }
    Path hidden = Files.createDirectories(folder.draftsPath()).resolve("." + claim + ".tmp");
    try {
      Files.createFile(hidden);
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    boolean published = false;
    try {
      if (names().stream().noneMatch(isRival)) {
        Files.move(Files.writeString(hidden, text, WRITE, SYNC), file);
        published = true;
      }
    } finally {
      if (!published) {
        Files.deleteIfExists(hidden);
      }
    }
    return published;
  }
}
