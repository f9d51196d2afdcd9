/** From the flagged lines of a log to its ranked causes. */
@NullMarked
package dev.jmcp.loganalysis.diagnosis;

import org.jspecify.annotations.NullMarked;
