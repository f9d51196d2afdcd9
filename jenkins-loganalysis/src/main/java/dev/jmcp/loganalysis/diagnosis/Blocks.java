package dev.jmcp.loganalysis.diagnosis;

import dev.jmcp.loganalysis.rules.BlockShape;
import dev.jmcp.loganalysis.rules.LazyRegex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Grows a line into its block: as its rule says, or else by indentation. */
final class Blocks {
  private static final int MAX_LINES = 300;
  private static final int MAX_BLANKS = 2;

  private final Lines lines;

  Blocks(Lines lines) {
    this.lines = lines;
  }

  Block around(Line anchor) {
    BlockShape shape = anchor.rule() == null ? BlockShape.GENERAL : anchor.rule().shape();
    Line last = anchor.isMark() ? anchor : last(anchor, shape);
    List<Line> block = new ArrayList<>();
    for (Line line = first(anchor, shape); line != null; line = lines.below(line)) {
      block.add(line);
      if (line.number() == last.number()) {
        break;
      }
    }
    return new Block(block, message(block, anchor, shape));
  }

  private Line first(Line anchor, BlockShape shape) {
    Line first = anchor;
    LazyRegex from = shape.from();
    if (from != null) {
      Line line = anchor;
      for (int i = 0; i < MAX_LINES && (line = lines.above(line)) != null && !line.isMark(); i++) {
        if (from.isIn(line.text())) {
          first = line;
          break;
        }
      }
    }
    LazyRegex above = shape.above();
    return above == null ? first : extend(first, false, line -> above.isIn(line.text()));
  }

  private Line last(Line anchor, BlockShape shape) {
    LazyRegex below = shape.below();
    LazyRegex until = shape.until();
    LazyRegex through = shape.through();
    if (until != null || through != null) {
      Line filled = anchor;
      Line line = anchor;
      for (int i = 0; i < MAX_LINES && (line = lines.below(line)) != null && !line.isMark(); i++) {
        if (through != null && through.isIn(line.text())) {
          return below == null ? line : extend(line, true, next -> below.isIn(next.text()));
        }
        if (until != null && until.isIn(line.text())) {
          return filled;
        }
        filled = line.isBlank() ? filled : line;
      }
      if (through == null) {
        return filled;
      }
    }
    if (below != null) {
      return extend(anchor, true, line -> below.isIn(line.text()));
    }
    return extend(anchor, true, line -> line.indent() > anchor.indent());
  }

  /** The farthest line that is reached over lines that belong and short gaps. */
  private Line extend(Line start, boolean down, Predicate<Line> belongs) {
    Line reached = start;
    Line line = start;
    int blanks = 0;
    for (int i = 0; i < MAX_LINES && blanks <= MAX_BLANKS; i++) {
      line = down ? lines.below(line) : lines.above(line);
      if (line == null || line.isMark() || !(line.isBlank() || belongs.test(line))) {
        break;
      }
      blanks = line.isBlank() ? blanks + 1 : 0;
      reached = line.isBlank() ? reached : line;
    }
    return reached;
  }

  private static Line message(List<Line> block, Line anchor, BlockShape shape) {
    for (BlockShape.Message message : shape.messages()) {
      for (int i = 0; i < block.size(); i++) {
        Line line = block.get(message.last() ? block.size() - 1 - i : i);
        if (!line.isBlank() && message.regex().isIn(line.text())) {
          return line;
        }
      }
    }
    return anchor;
  }
}
