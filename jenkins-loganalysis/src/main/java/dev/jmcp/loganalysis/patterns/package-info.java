/** Users' regexes: Python's dialect, run so that none can stall a call. */
@NullMarked
package dev.jmcp.loganalysis.patterns;

import org.jspecify.annotations.NullMarked;
