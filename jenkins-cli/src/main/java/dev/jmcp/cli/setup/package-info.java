/** Commands that add instances and register the MCP server. */
@NullMarked
package dev.jmcp.cli.setup;

import org.jspecify.annotations.NullMarked;
