package dev.jmcp.core.agents;

import dev.jmcp.core.controller.GetJson;
import dev.jmcp.core.controller.ListPlugins;
import dev.jmcp.core.metrics.GetUsageMetrics;
import dev.jmcp.core.query.Query;
import java.util.List;

/** This subject's part of the catalogue. */
public final class AgentQueries {
  private AgentQueries() {}

  public static List<Query<?>> all() {
    return List.of(
        NodeHealth.QUERY,
        GetNode.QUERY,
        GetQueue.QUERY,
        GetUsageMetrics.QUERY,
        ListPlugins.QUERY,
        GetJson.QUERY);
  }
}
