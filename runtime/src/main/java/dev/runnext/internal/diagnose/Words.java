package dev.runnext.internal.diagnose;

/** Numbers and names as the dump and the report word them. */
final class Words {
  private Words() {}

  /** For a noun whose plural ends in s. */
  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String waited(long seconds) {
    return seconds < 60 ? count(seconds, "second") : count(seconds / 60, "minute");
  }

  static String label(Thread thread) {
    String name = thread.getName();
    return thread.threadId() + (name.isEmpty() ? "" : " " + quote(name));
  }

  /** A name may come from a request, so it must not break a line or steer a terminal. */
  static String quote(String name) {
    StringBuilder text = new StringBuilder("\"");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isISOControl(c)) {
        text.append(String.format("\\u%04x", (int) c));
      } else {
        text.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return text.append('"').toString();
  }
}
