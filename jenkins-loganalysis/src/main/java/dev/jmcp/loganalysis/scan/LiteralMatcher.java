package dev.jmcp.loganalysis.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jmcp.loganalysis.text.LogChunk;
import java.util.Arrays;
import java.util.List;

/**
 * Finds thousands of literals at once, ignoring the case of ASCII letters. Thread-safe.
 *
 * <p>It looks up the four bytes at every even offset in a hash table. Each literal is entered with
 * two neighbouring four-byte parts, so one of them is seen wherever the literal lies.
 */
public final class LiteralMatcher {
  /** The shortest literal, in UTF-8 bytes. From five bytes up a literal is cheapest. */
  public static final int MIN_LENGTH = 3;

  /** Told of each occurrence. Lines come in order; occurrences within a line may not. */
  public interface Listener {
    void found(int literal, int offset);
  }

  private static final int PART = 4;
  private static final int SLOT_BITS = 16;
  private static final int SLOT_SHIFT = Integer.SIZE - SLOT_BITS;
  private static final int SPREAD = 0x9e3779b1;
  private static final long FOLD = 0x2020202020202020L;
  private static final String COMMON_FIRST = " etosiranlcdp/.-um0g1hf2b:";

  private final byte[][] literals;
  private final byte[] used = new byte[1 << SLOT_BITS];
  private final int[] firstEntry = new int[1 << SLOT_BITS];
  // Four numbers an entry: the part, the literal, the part's offset in it, the slot's next entry.
  private int[] entries = new int[4096];
  private int entriesEnd = 4;

  /** A literal is reported by its position in the list. None may hold an LF. */
  public LiteralMatcher(List<String> texts) {
    byte[] commonness = new byte[256];
    for (int i = 0; i < COMMON_FIRST.length(); i++) {
      commonness[COMMON_FIRST.charAt(i)] = (byte) (COMMON_FIRST.length() - i);
    }
    literals = new byte[texts.size()][];
    for (int id = 0; id < literals.length; id++) {
      byte[] literal = texts.get(id).getBytes(UTF_8);
      if (literal.length < MIN_LENGTH) {
        throw new IllegalArgumentException("The literal '" + texts.get(id) + "' is too short");
      }
      for (int i = 0; i < literal.length; i++) {
        literal[i] = lowerCase(literal[i]);
      }
      literals[id] = literal;
      int start = literal.length == MIN_LENGTH ? -1 : rarestStart(literal, commonness);
      enter(id, start);
      enter(id, start + 1);
    }
  }

  public void find(LogChunk chunk, Listener listener) {
    long[] words = chunk.words();
    byte[] used = this.used;
    long next = words[0] | FOLD;
    for (int word = 0, last = chunk.length() / Long.BYTES; word <= last; word++) {
      long bytes = next;
      next = words[word + 1] | FOLD;
      int at0 = (int) bytes;
      int at2 = (int) (bytes >>> 16);
      int at4 = (int) (bytes >>> 32);
      int at6 = (int) (bytes >>> 48 | next << 16);
      if (used[(at0 * SPREAD) >>> SLOT_SHIFT] != 0) {
        verify(at0, word * Long.BYTES, chunk, listener);
      }
      if (used[(at2 * SPREAD) >>> SLOT_SHIFT] != 0) {
        verify(at2, word * Long.BYTES + 2, chunk, listener);
      }
      if (used[(at4 * SPREAD) >>> SLOT_SHIFT] != 0) {
        verify(at4, word * Long.BYTES + 4, chunk, listener);
      }
      if (used[(at6 * SPREAD) >>> SLOT_SHIFT] != 0) {
        verify(at6, word * Long.BYTES + 6, chunk, listener);
      }
    }
  }

  private void verify(int part, int offset, LogChunk chunk, Listener listener) {
    int[] entries = this.entries;
    for (int at = firstEntry[(part * SPREAD) >>> SLOT_SHIFT]; at != 0; at = entries[at + 3]) {
      if (entries[at] == part && isAt(literals[entries[at + 1]], offset - entries[at + 2], chunk)) {
        listener.found(entries[at + 1], offset - entries[at + 2]);
      }
    }
  }

  private static boolean isAt(byte[] literal, int start, LogChunk chunk) {
    if (start < 0 || start + literal.length > chunk.length()) {
      return false;
    }
    byte[] bytes = chunk.bytes();
    for (int i = 0; i < literal.length; i++) {
      if (lowerCase(bytes[start + i]) != literal[i]) {
        return false;
      }
    }
    return true;
  }

  /** Where the five bytes start that a log is least likely to hold. */
  private static int rarestStart(byte[] literal, byte[] commonness) {
    int best = 0;
    int lowest = Integer.MAX_VALUE;
    int sum = 0;
    for (int end = 0; end < literal.length; end++) {
      sum += commonness[literal[end] & 0xff];
      if (end >= PART) {
        if (sum < lowest) {
          lowest = sum;
          best = end - PART;
        }
        sum -= commonness[literal[end - PART] & 0xff];
      }
    }
    return best;
  }

  /** Enters the part at {@code start}; if it juts out of the literal, with every possible byte. */
  private void enter(int id, int start) {
    byte[] literal = literals[id];
    int part = 0;
    int unknownShift = -1;
    for (int i = 0; i < PART; i++) {
      if (start + i < 0 || start + i >= literal.length) {
        unknownShift = i * Byte.SIZE;
      } else {
        part |= ((literal[start + i] | 0x20) & 0xff) << (i * Byte.SIZE);
      }
    }
    if (unknownShift < 0) {
      link(part, id, start);
      return;
    }
    for (int value = 0x20; value < 256; value = (value + 1) | 0x20) {
      link(part | value << unknownShift, id, start);
    }
  }

  private void link(int part, int id, int start) {
    if (entriesEnd == entries.length) {
      entries = Arrays.copyOf(entries, entriesEnd * 2);
    }
    int slot = (part * SPREAD) >>> SLOT_SHIFT;
    entries[entriesEnd] = part;
    entries[entriesEnd + 1] = id;
    entries[entriesEnd + 2] = start;
    entries[entriesEnd + 3] = firstEntry[slot];
    firstEntry[slot] = entriesEnd;
    used[slot] = 1;
    entriesEnd += 4;
  }

  private static byte lowerCase(byte value) {
    return value >= 'A' && value <= 'Z' ? (byte) (value | 0x20) : value;
  }
}
