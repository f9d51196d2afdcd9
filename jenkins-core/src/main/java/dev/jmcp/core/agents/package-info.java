/** Agents, the queue and the controller itself. */
@NullMarked
package dev.jmcp.core.agents;

import org.jspecify.annotations.NullMarked;
