/** Commands about a job's configuration. */
@NullMarked
package dev.jmcp.cli.jobconfig;

import org.jspecify.annotations.NullMarked;
