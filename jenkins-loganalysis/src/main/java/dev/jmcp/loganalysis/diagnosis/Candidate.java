package dev.jmcp.loganalysis.diagnosis;

import java.util.List;

/** A ranked block, before its text is masked. */
record Candidate(
    Line anchor, Block block, List<String> why, long count, boolean inGreen, boolean lastOutput) {}
