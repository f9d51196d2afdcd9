/** The team knowledge base: entries, matching and drafts. */
@NullMarked
package dev.jmcp.kb;

import org.jspecify.annotations.NullMarked;
