package dev.jmcp.loganalysis.patterns;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Compiles a parsed regex for java.util.regex, which backtracks, or for re2j, which does not. */
final class EngineSyntax {
  /**
   * Makes java.util.regex ask for the text's length. Paths that consume nothing would otherwise
   * never touch the text, and so escape the step count.
   */
  private static final String STEP = "(?=)";

  /** re2j copies the body of a counted repeat, and its time per character grows with the result. */
  private static final int MAX_LINEAR_SIZE = 3000;

  private static final int MAX_LINEAR_COUNT = 1000;

  /** re2j does not finish folding the case of some letters from U+1C80 on. */
  private static final Pattern HIGH_CHARACTER = Pattern.compile("\\\\x\\{[0-9a-f]{4}");

  private final StringBuilder out = new StringBuilder();
  private final Set<Integer> testedGroups = new HashSet<>();
  private final boolean linear;
  private boolean ignoringCase;

  private EngineSyntax(Node root, boolean linear) {
    this.linear = linear;
    collectTestedGroups(root);
    write(root);
  }

  static Pattern backtracking(Node root) {
    String syntax = new EngineSyntax(root, false).out.toString();
    return Pattern.compile(syntax, Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS);
  }

  static com.google.re2j.Pattern linear(Node root) {
    return com.google.re2j.Pattern.compile(new EngineSyntax(root, true).out.toString());
  }

  static String groupName(int number) {
    return "g" + number;
  }

  static boolean fitsLinear(Node root) {
    return linearSize(root) <= MAX_LINEAR_SIZE;
  }

  private static long linearSize(Node node) {
    long size = 1;
    for (Node child : node.children()) {
      size += linearSize(child);
    }
    if (node instanceof Node.Repeat repeat) {
      int count = repeat.max() == Node.Repeat.UNBOUNDED ? repeat.min() + 1 : repeat.max();
      size *= count > MAX_LINEAR_COUNT ? MAX_LINEAR_SIZE : Math.max(count, 1);
    }
    return needsBacktracking(node) ? MAX_LINEAR_SIZE + 1 : Math.min(size, MAX_LINEAR_SIZE + 1);
  }

  private static boolean needsBacktracking(Node node) {
    if (node instanceof Node.CharSet set) {
      return set.syntax().indexOf('[', 1) > 0
          || (set.ignoreCase() && HIGH_CHARACTER.matcher(set.syntax()).find());
    }
    return node instanceof Node.Look
        || node instanceof Node.Backreference
        || node instanceof Node.Conditional
        || (node instanceof Node.Literal c && c.ignoreCase() && c.codePoint() > 0xfff)
        || (node instanceof Node.Group group && group.number() == Node.Group.ATOMIC)
        || (node instanceof Node.Repeat repeat && repeat.mode().equals("+"));
  }

  private void collectTestedGroups(Node node) {
    if (node instanceof Node.Conditional conditional) {
      testedGroups.add(conditional.group());
    }
    for (Node child : node.children()) {
      collectTestedGroups(child);
    }
  }

  private void write(Node node) {
    if (node instanceof Node.Literal literal) {
      setCase(literal.ignoreCase());
      out.append(Characters.quote(literal.codePoint()));
    } else if (node instanceof Node.CharSet set) {
      setCase(set.ignoreCase());
      out.append(set.syntax());
    } else if (node instanceof Node.Anchor anchor) {
      out.append(linear ? anchor.linear() : anchor.backtracking());
    } else if (node instanceof Node.Choice) {
      choice(node);
    } else if (node instanceof Node.Repeat repeat) {
      repeat(repeat);
    } else if (node instanceof Node.Group group) {
      group(group);
    } else if (node instanceof Node.Look look) {
      enclose("(?" + look.operator(), look.body(), ")");
    } else if (node instanceof Node.Backreference reference) {
      setCase(reference.ignoreCase());
      out.append("\\k<").append(groupName(reference.group())).append('>');
    } else if (node instanceof Node.Conditional conditional) {
      String groupMatched = "\\k<set" + conditional.group() + ">";
      enclose("(?:(?:" + groupMatched, conditional.yes(), ")|");
      enclose("(?:(?!" + groupMatched + ")", conditional.no(), "))");
    } else {
      for (Node child : node.children()) {
        write(child);
      }
    }
  }

  private void choice(Node choice) {
    String before = "(?:(?:";
    for (Node option : choice.children()) {
      enclose(before + step(option), option, ")");
      before = "|(?:";
    }
    out.append(')');
  }

  private void repeat(Node.Repeat repeat) {
    Node body = repeat.body();
    if (body instanceof Node.Literal || body instanceof Node.CharSet) {
      write(body);
    } else {
      enclose("(?:" + step(body), body, ")");
    }
    out.append('{').append(repeat.min()).append(',');
    if (repeat.max() != Node.Repeat.UNBOUNDED) {
      out.append(repeat.max());
    }
    out.append('}').append(repeat.mode());
  }

  private void group(Node.Group group) {
    int number = group.number();
    String named = (linear ? "(?P<" : "(?<") + groupName(number) + ">";
    // A conditional becomes a backreference to an empty group that is set along with this one.
    String close = testedGroups.contains(number) ? "(?<set" + number + ">))" : ")";
    enclose(number == Node.Group.ATOMIC ? "(?>" : named, group.body(), close);
  }

  private String step(Node node) {
    return !linear && node.canBeEmpty() ? STEP : "";
  }

  private void enclose(String open, Node body, String close) {
    boolean outer = ignoringCase;
    out.append(open);
    write(body);
    out.append(close);
    ignoringCase = outer;
  }

  private void setCase(boolean ignore) {
    if (ignore != ignoringCase) {
      out.append(ignore ? "(?i)" : "(?-i)");
      ignoringCase = ignore;
    }
  }
}
