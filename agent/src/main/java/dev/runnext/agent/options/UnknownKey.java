package dev.runnext.agent.options;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the refusal of a key that is not in the table. */
final class UnknownKey {
  private UnknownKey() {}

  static OptionException refuse(Setting setting, @Nullable Option previous) {
    String typed = Option.normalize(setting.key);
    if (typed.startsWith("disable") || typed.equals("off")) {
      return setting.refuse("unknown option; to turn the agent off, use enabled=false");
    }
    Option nearest =
        Arrays.stream(Option.values())
            .min(Comparator.comparingInt(option -> distance(typed, option.key())))
            .orElseThrow();
    boolean close = distance(typed, nearest.key()) <= nearest.key().length() / 2;
    String message =
        close
            ? "unknown option; did you mean " + nearest.key() + "?"
            : "unknown option; use one of " + keys();
    if (setting.value == null && !setting.source.equals(Sources.PROPERTY)) {
      message +=
          previous != null && previous.kind == Option.Kind.PATTERNS
              ? " (to add a name to " + previous.key() + ", put a colon before it, not a comma)"
              : " (options are key=value, separated by commas)";
    }
    return setting.refuse(message);
  }

  private static String keys() {
    return Arrays.stream(Option.values()).map(Option::key).collect(Collectors.joining(", "));
  }

  /** Levenshtein distance. */
  private static int distance(String typed, String key) {
    int[] row = new int[key.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < typed.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (typed.charAt(i) == key.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[key.length()];
  }
}
