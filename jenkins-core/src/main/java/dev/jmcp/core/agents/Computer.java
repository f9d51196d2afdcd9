package dev.jmcp.core.agents;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node as Jenkins exports it. {@code monitorData} is empty without Agent/Connect. */
record Computer(
    @JsonProperty("_class") @Nullable String type,
    @Nullable String displayName,
    boolean offline,
    @Nullable String offlineCauseReason,
    @Nullable OfflineCause offlineCause,
    List<Label> assignedLabels,
    List<Executor> executors,
    Map<String, JsonNode> monitorData) {

  record Page(List<Computer> computer) {}

  record OfflineCause(@Nullable Long timestamp, @Nullable String description) {}

  record Label(@Nullable String name) {}

  record Executor(boolean idle, boolean likelyStuck) {}

  String name() {
    return Computers.name(type, displayName);
  }

  /** Without its own name, which is a label of every node. */
  List<String> labels() {
    return assignedLabels.stream()
        .flatMap(label -> Stream.ofNullable(label.name))
        .filter(label -> !label.equals(name()))
        .sorted()
        .toList();
  }

  /** What a monitor measured, such as "DiskSpaceMonitor"; a missing node if it is not known. */
  JsonNode monitor(String name) {
    for (Map.Entry<String, JsonNode> monitor : monitorData.entrySet()) {
      if (monitor.getKey().endsWith("." + name)) {
        return monitor.getValue();
      }
    }
    return JsonNodeFactory.instance.missingNode();
  }
}
