/** Commands about agents, the queue and the controller. */
@NullMarked
package dev.jmcp.cli.agents;

import org.jspecify.annotations.NullMarked;
