/** Commands for the knowledge base. */
@NullMarked
package dev.jmcp.cli.kb;

import org.jspecify.annotations.NullMarked;
