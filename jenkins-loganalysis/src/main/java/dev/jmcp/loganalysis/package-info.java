/** A log as indexed lines: cleaning, masking, search and diagnosis. */
@NullMarked
package dev.jmcp.loganalysis;

import org.jspecify.annotations.NullMarked;
