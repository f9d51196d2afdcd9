/** Artifacts and workspaces. */
@NullMarked
package dev.jmcp.core.files;

import org.jspecify.annotations.NullMarked;
