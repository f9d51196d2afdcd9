/** Commands that list and find jobs and builds. */
@NullMarked
package dev.jmcp.cli.jobs;

import org.jspecify.annotations.NullMarked;
