package dev.runnext.internal.diagnose;

import dev.runnext.internal.manage.ThreadDump;
import dev.runnext.internal.sched.Clock;
import java.util.List;
import java.util.Locale;

/** Numbers and names as the dump and the report word them. */
final class Words {
  /** How many members of a long list are named. */
  static final int NAMED = 3;

  private Words() {}

  /** For a noun whose plural ends in s. */
  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String waited(long seconds) {
    return seconds < 60 ? count(seconds, "second") : count(seconds / 60, "minute");
  }

  static String time(long nanos) {
    if (nanos < Clock.MILLISECOND) {
      return nanos / Clock.MICROSECOND + " µs";
    }
    return nanos < Clock.SECOND
        ? String.format(Locale.ROOT, "%.1f ms", nanos / 1e6)
        : String.format(Locale.ROOT, "%.1f s", nanos / 1e9);
  }

  /** The first few of a list that has this many in all. */
  static String some(List<String> first, int total) {
    return String.join(", ", first.subList(0, Math.min(total, NAMED)))
        + (total > NAMED ? " and " + (total - NAMED) + " more" : "");
  }

  static String label(Thread thread) {
    return thread.threadId() + (thread.getName().isEmpty() ? "" : " " + ThreadDump.name(thread));
  }
}
