package dev.jmcp.loganalysis.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which lines around a matched line explain it, and which of them tells most. */
public record BlockShape(
    @Nullable LazyRegex from,
    @Nullable LazyRegex above,
    @Nullable LazyRegex below,
    @Nullable LazyRegex until,
    @Nullable LazyRegex through,
    List<Message> messages,
    @Nullable LazyRegex location,
    boolean lastLocation) {

  /** Leaves all to the general method. */
  public static final BlockShape GENERAL =
      new BlockShape(null, null, null, null, null, List.of(), null, false);

  /** Picks the first or the last line of the block that matches. */
  public record Message(LazyRegex regex, boolean last) {}
}
