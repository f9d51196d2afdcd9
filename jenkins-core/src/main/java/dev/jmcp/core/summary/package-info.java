/** The main job: one build, and why it failed. */
@NullMarked
package dev.jmcp.core.summary;

import org.jspecify.annotations.NullMarked;
