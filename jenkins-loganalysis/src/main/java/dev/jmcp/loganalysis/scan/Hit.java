package dev.jmcp.loganalysis.scan;

import dev.jmcp.loganalysis.rules.Rule;

/**
 * A line that a rule flags or marks.
 *
 * @param piece in a line longer than a chunk, how many chunks after the line's first it was found
 * @param signature see {@link Signatures#hash}
 */
public record Hit(long line, int piece, Rule rule, long signature) {}
