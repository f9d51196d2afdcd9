/** What Jenkins records about one build. */
@NullMarked
package dev.jmcp.core.builds;

import org.jspecify.annotations.NullMarked;
