/** Configuration, the read-only Jenkins client and the queries. */
@NullMarked
package dev.jmcp.core;

import org.jspecify.annotations.NullMarked;
