/** The one pass over a log that finds the lines which rules know, and its stored result. */
@NullMarked
package dev.jmcp.loganalysis.scan;

import org.jspecify.annotations.NullMarked;
