/** The entries of a knowledge base, read from their Markdown files. */
@NullMarked
package dev.jmcp.kb.entries;

import org.jspecify.annotations.NullMarked;
