/** Commands about how busy a controller is. */
@NullMarked
package dev.jmcp.cli.metrics;

import org.jspecify.annotations.NullMarked;
