/** Queries that read a build's console log. */
@NullMarked
package dev.jmcp.core.console;

import org.jspecify.annotations.NullMarked;
