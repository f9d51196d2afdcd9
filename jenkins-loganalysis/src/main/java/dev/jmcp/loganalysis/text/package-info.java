/** A log file as numbered, cleaned lines. */
@NullMarked
package dev.jmcp.loganalysis.text;

import org.jspecify.annotations.NullMarked;
