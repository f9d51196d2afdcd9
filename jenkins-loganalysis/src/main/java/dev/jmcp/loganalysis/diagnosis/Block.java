package dev.jmcp.loganalysis.diagnosis;

import java.util.List;

/** The lines that explain one failure, and the one among them that tells most. */
record Block(List<Line> lines, Line message) {
  Line first() {
    return lines.get(0);
  }

  Line last() {
    return lines.get(lines.size() - 1);
  }

  boolean covers(long line) {
    return first().number() <= line && line <= last().number();
  }
}
