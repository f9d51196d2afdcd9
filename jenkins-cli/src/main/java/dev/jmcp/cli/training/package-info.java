/** The run from which the launcher learns which classes to archive for a fast start. */
@NullMarked
package dev.jmcp.cli.training;

import org.jspecify.annotations.NullMarked;
