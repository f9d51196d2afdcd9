/** Jobs, folders and views. */
@NullMarked
package dev.jmcp.core.jobs;

import org.jspecify.annotations.NullMarked;
