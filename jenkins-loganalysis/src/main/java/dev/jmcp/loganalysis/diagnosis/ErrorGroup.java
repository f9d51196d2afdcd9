package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.Severity;

/**
 * The flagged lines that differ only in times, ids and the like.
 *
 * @param key equal for the same error in any log; compare groups by this
 * @param signature the masked message with '#' for what varies
 * @param message the masked first line of the group, cut at 300 characters
 */
public record ErrorGroup(
    long key,
    String signature,
    String message,
    long count,
    long firstLine,
    long lastLine,
    String category,
    Severity severity,
    boolean wrapper) {}
