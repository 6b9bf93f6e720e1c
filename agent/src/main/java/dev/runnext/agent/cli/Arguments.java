package dev.runnext.agent.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What follows a command's name. A command takes its options, in any order, and then the rest. */
final class Arguments {
  private static final double MAX_SECONDS = 1e6;

  private final List<String> left;

  Arguments(List<String> words) {
    left = new ArrayList<>(words);
  }

  boolean flag(String name) {
    return left.removeIf(name::equals);
  }

  /** Takes {@code --name value} or {@code --name=value}. */
  @Nullable String value(String name) throws Failure {
    for (int i = 0; i < left.size(); i++) {
      if (left.get(i).startsWith(name + "=")) {
        return left.remove(i).substring(name.length() + 1);
      }
      if (left.get(i).equals(name)) {
        left.remove(i);
        if (i == left.size()) {
          throw Failure.usage("no value after", name);
        }
        return left.remove(i);
      }
    }
    return null;
  }

  /** Takes a number of seconds, which may have a fraction or end in s. */
  long millis(String name, long defaultMillis) throws Failure {
    String text = value(name);
    if (text == null) {
      return defaultMillis;
    }
    if (text.matches("(\\d+\\.?\\d*|\\.\\d+)s?")) {
      double seconds = Double.parseDouble(text.replace("s", ""));
      if (seconds <= MAX_SECONDS) {
        return Math.round(seconds * 1000);
      }
    }
    throw Failure.usage(name + " takes seconds from 0 to " + (long) MAX_SECONDS + ", not", text);
  }

  /** Takes the PID, which must be all that is left. */
  OptionalLong pid() throws Failure {
    for (String word : left) {
      if (word.startsWith("--")) {
        throw Failure.usage("unexpected option", word);
      }
    }
    if (left.isEmpty()) {
      return OptionalLong.empty();
    }
    String text = left.remove(0).strip();
    if (!text.matches("0*[1-9]\\d{0,8}")) {
      throw Failure.usage("not a process id:", text);
    }
    end();
    return OptionalLong.of(Long.parseLong(text));
  }

  void end() throws Failure {
    if (!left.isEmpty()) {
      throw Failure.usage("unexpected argument", left.get(0));
    }
  }
}
