package dev.runnext.agent.trace;

import java.util.HexFormat;

/** The one part of writing JSON that takes care. A library would be on every application's path. */
final class Json {
  private Json() {}

  /** A string literal in ASCII that is also safe inside a script element. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || "\"\\<>&".indexOf(c) >= 0) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
