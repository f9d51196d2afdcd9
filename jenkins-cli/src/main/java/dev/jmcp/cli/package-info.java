/** The queries as the jmcp command. */
@NullMarked
package dev.jmcp.cli;

import org.jspecify.annotations.NullMarked;
