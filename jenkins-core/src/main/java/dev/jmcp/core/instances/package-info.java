/** The configured instances, and what each lets its user do. */
@NullMarked
package dev.jmcp.core.instances;

import org.jspecify.annotations.NullMarked;
