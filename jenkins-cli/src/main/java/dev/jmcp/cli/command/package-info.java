/** A command: its definition, its parsing, its help and one run of it. */
@NullMarked
package dev.jmcp.cli.command;

import org.jspecify.annotations.NullMarked;
