package dev.runnext.agent.options;

import java.util.Locale;

/** Cleans the text that users type, and makes it safe to show back to them. */
public final class Text {
  private static final int MAX_SHOWN = 60;

  private Text() {}

  /** The text in quotes, shortened and with invisible characters escaped, so it fits one line. */
  public static String quote(String text) {
    StringBuilder shown = new StringBuilder("\"");
    int next = 0;
    while (next < text.length() && shown.length() <= MAX_SHOWN) {
      int c = text.codePointAt(next);
      next += Character.charCount(c);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            shown.append(String.format("\\u%04x", c));
        default -> shown.appendCodePoint(c);
      }
    }
    return shown.append(next < text.length() ? "...\"" : "\"").toString();
  }

  /** Removes surrounding spaces, and the quotes that a shell would have removed. */
  static String clean(String text) {
    String bare = text.strip();
    while (bare.length() > 1 && endOfQuotation(bare, 0) == bare.length() - 1) {
      bare = bare.substring(1, bare.length() - 1).strip();
    }
    return bare;
  }

  /** The index of the quote that closes the one at {@code start}; else {@code start} itself. */
  static int endOfQuotation(String text, int start) {
    char c = text.charAt(start);
    return c == '"' || c == '\'' ? Math.max(start, text.indexOf(c, start + 1)) : start;
  }

  static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
