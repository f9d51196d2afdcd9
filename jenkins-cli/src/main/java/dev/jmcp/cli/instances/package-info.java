/** Commands about the configured instances. */
@NullMarked
package dev.jmcp.cli.instances;

import org.jspecify.annotations.NullMarked;
