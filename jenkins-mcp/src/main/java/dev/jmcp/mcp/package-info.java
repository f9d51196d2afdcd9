/** The queries as MCP tools on stdio. */
@NullMarked
package dev.jmcp.mcp;

import org.jspecify.annotations.NullMarked;
