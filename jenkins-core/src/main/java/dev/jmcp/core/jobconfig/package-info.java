/** A job's configuration and its history. */
@NullMarked
package dev.jmcp.core.jobconfig;

import org.jspecify.annotations.NullMarked;
