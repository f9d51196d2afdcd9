package dev.jmcp.loganalysis.search;

import dev.jmcp.loganalysis.patterns.UserPattern;
import dev.jmcp.loganalysis.text.LineSet;

/**
 * What to look for, line by line.
 *
 * @param within the lines that matches and their context come from, such as one stage's
 * @param start the first line that may match
 * @param context how many lines to show before and after each match
 */
public record Search(
    UserPattern pattern, LineSet within, long start, int context, int maxMatches) {}
