/** Reads and searches a log as it looks after masking: the only way that its text gets out. */
@NullMarked
package dev.jmcp.loganalysis.search;

import org.jspecify.annotations.NullMarked;
