/** The checks that a team runs on its knowledge base. */
@NullMarked
package dev.jmcp.kb.lint;

import org.jspecify.annotations.NullMarked;
