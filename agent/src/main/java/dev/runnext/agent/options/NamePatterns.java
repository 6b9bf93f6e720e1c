package dev.runnext.agent.options;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * An immutable list of globs over class names. A star stands for any text, and slashes equal dots.
 * A pattern that matches a class or package also matches everything nested in it.
 */
public final class NamePatterns implements Predicate<String> {
  private static final String SEPARATORS = ":;|,\"'";

  /** Marks of a regular expression, a file path or a misplaced option. */
  private static final String FOREIGN = "=?\\[](){}^+!<>";

  /** Each pattern as the literal pieces around its stars. */
  private final String[][] patterns;

  NamePatterns(List<String> globs) {
    patterns = new String[globs.size()][];
    for (int i = 0; i < patterns.length; i++) {
      // String.split needs no regex for one escaped character.
      patterns[i] = normalize(globs.get(i)).split("\\*", -1);
    }
  }

  boolean isEmpty() {
    return patterns.length == 0;
  }

  /** Takes a binary or an internal name. Each pattern makes one pass over it, left to right. */
  @Override
  public boolean test(String className) {
    if (isEmpty()) {
      return false;
    }
    String name = className.replace('/', '.');
    for (String[] pieces : patterns) {
      if (matches(pieces, name)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String[] pieces, String name) {
    if (!name.startsWith(pieces[0])) {
      return false;
    }
    int position = pieces[0].length();
    int last = pieces.length - 1;
    if (last == 0) {
      return endsPart(name, position);
    }
    // The earliest place for a piece leaves the most room for the rest, so none is tried twice.
    for (int i = 1; i < last; i++) {
      int found = name.indexOf(pieces[i], position);
      if (found < 0) {
        return false;
      }
      position = found + pieces[i].length();
    }
    String tail = pieces[last];
    for (int at = name.indexOf(tail, position); at >= 0; at = name.indexOf(tail, at + 1)) {
      if (endsPart(name, at + tail.length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsPart(String name, int index) {
    return index == name.length() || name.charAt(index) == '.' || name.charAt(index) == '$';
  }

  /** Splits at colons, semicolons, bars, commas, quotes and white space. */
  static List<String> split(String list) {
    List<String> globs = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= list.length(); i++) {
      if (i == list.length() || isSeparator(list.charAt(i))) {
        if (i > start) {
          globs.add(list.substring(start, i));
        }
        start = i + 1;
      }
    }
    return globs;
  }

  private static boolean isSeparator(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || SEPARATORS.indexOf(c) >= 0;
  }

  /** False for a pattern that would silently match nothing. */
  static boolean isWellFormed(String glob) {
    String pattern = normalize(glob);
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (FOREIGN.indexOf(c) >= 0 || Character.isIdentifierIgnorable(c)) {
        return false;
      }
    }
    return !pattern.isEmpty() && !pattern.startsWith(".") && !pattern.contains("..");
  }

  private static String normalize(String glob) {
    String pattern = glob.replace('/', '.');
    boolean hasSuffix = pattern.endsWith(".") || pattern.endsWith(".class");
    return hasSuffix ? pattern.substring(0, pattern.lastIndexOf('.')) : pattern;
  }
}
