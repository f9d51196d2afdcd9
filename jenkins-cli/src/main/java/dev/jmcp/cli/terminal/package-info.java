/** What views are drawn with: a screen, tables, styles, marks and figures. */
@NullMarked
package dev.jmcp.cli.terminal;

import org.jspecify.annotations.NullMarked;
