/** The settings: where they are found, how they are read, and whose secrets they may use. */
@NullMarked
package dev.jmcp.core.config;

import org.jspecify.annotations.NullMarked;
