/** The team's knowledge base, as queries. */
@NullMarked
package dev.jmcp.core.knowledge;

import org.jspecify.annotations.NullMarked;
