/** Takes secrets and control sequences out of text, by hand-written scanners that start fast. */
@NullMarked
package dev.jmcp.loganalysis.masking;

import org.jspecify.annotations.NullMarked;
