/** Console logs: fetched once, kept on disk, and read by line. */
@NullMarked
package dev.jmcp.core.logs;

import org.jspecify.annotations.NullMarked;
