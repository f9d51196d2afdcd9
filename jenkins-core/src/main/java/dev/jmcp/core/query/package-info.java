/** How a query is defined, and what it is given when it runs. */
@NullMarked
package dev.jmcp.core.query;

import org.jspecify.annotations.NullMarked;
