package dev.jmcp.core.target;

import org.jspecify.annotations.Nullable;

/** One way to understand what was typed: a job, and the build if the text holds one. */
public record Reading(JobName job, @Nullable String build) {}
