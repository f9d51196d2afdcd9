package dev.jmcp.loganalysis.diagnosis;

import java.util.List;

/**
 * @param groups by severity, then by first line
 * @param ungroupedLines flagged lines beyond the first 1,000 groups of their severity
 */
public record ErrorGroups(List<ErrorGroup> groups, long ungroupedLines) {}
