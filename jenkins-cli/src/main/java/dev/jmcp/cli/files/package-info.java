/** Commands that read and download artifacts and workspaces. */
@NullMarked
package dev.jmcp.cli.files;

import org.jspecify.annotations.NullMarked;
