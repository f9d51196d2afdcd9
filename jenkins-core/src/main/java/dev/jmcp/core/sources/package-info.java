/** Where a build's code came from: its checkouts, its Jenkinsfile and its Shared Libraries. */
@NullMarked
package dev.jmcp.core.sources;

import org.jspecify.annotations.NullMarked;
