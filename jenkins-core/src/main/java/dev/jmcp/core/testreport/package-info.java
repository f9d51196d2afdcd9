/** A build's test results. */
@NullMarked
package dev.jmcp.core.testreport;

import org.jspecify.annotations.NullMarked;
