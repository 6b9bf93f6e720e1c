package dev.runnext.agent.options;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of options, which the parser, the help text and the check of the docs all read. */
public enum Option {
  ENABLED(
      "enabled",
      Kind.SWITCH,
      "true",
      "false turns the agent off; no other option is then validated."),
  GOMAXPROCS(
      "gomaxprocs",
      1,
      1024,
      "the usable CPUs",
      "The number of Ps: how many goroutines run Java code at once."),
  MAX_THREADS(
      "maxthreads",
      2,
      Integer.MAX_VALUE,
      "10000",
      "The limit on Ms plus sysmon, which schedtrace shows as threads."),
  WAKE_UP_PREEMPT(
      "wakeuppreempt",
      Kind.SWITCH,
      "true",
      "A goroutine that starts or wakes goes ahead of busy ones; false gives Go's order."),
  ADOPT("adopt", Kind.SWITCH, "true", "Run ordinary threads, and main, as goroutines."),
  NO_ADOPT(
      "noadopt",
      Kind.PATTERNS,
      "none",
      "Threads stay on the OS if their name, class or task's class matches."),
  SCHEDTRACE("schedtrace", Kind.PERIOD, "off", "Print the scheduler's state to stderr this often."),
  SCHEDDETAIL(
      "scheddetail",
      Kind.SWITCH,
      "false",
      "With schedtrace, follow each of its lines with one for each P, M and G."),
  REPORT(
      "report",
      Kind.SWITCH,
      "false",
      "Watch from start-up, and print the report to stderr at exit."),
  TRACE(
      "trace",
      Kind.FILE,
      "off",
      "Trace from start-up, and at exit write a page (.html) or Perfetto's format (.json)."),
  NETPOLL(
      "netpoll",
      List.of("epoll", "jdk"),
      "epoll on Linux, jdk elsewhere",
      "Who polls sockets: the Ms themselves (epoll, Linux only) or the JDK's poller."),
  INCLUDE("include", Kind.PATTERNS, "every class", "Only these classes get preemption checks."),
  EXCLUDE(
      "exclude",
      Kind.PATTERNS,
      "none",
      "These classes get no preemption checks, even if included."),
  CHAOS(
      "chaos",
      0,
      Integer.MAX_VALUE,
      "0",
      "For tests: with a seed above 0, preempt, steal and retake at random.");

  enum Kind {
    SWITCH,
    COUNT,
    PERIOD,
    CHOICE,
    FILE,
    PATTERNS
  }

  static final String PROPERTY_PREFIX = "runnext.";

  final Kind kind;
  final int min;
  final int max;

  @SuppressWarnings("ImmutableEnumChecker") // Always from List.of.
  final List<String> choices;

  private final String key;
  private final String defaultText;
  private final String meaning;

  Option(String key, Kind kind, String defaultText, String meaning) {
    this(key, kind, 0, 0, List.of(), defaultText, meaning);
  }

  Option(String key, int min, int max, String defaultText, String meaning) {
    this(key, Kind.COUNT, min, max, List.of(), defaultText, meaning);
  }

  Option(String key, List<String> choices, String defaultText, String meaning) {
    this(key, Kind.CHOICE, 0, 0, choices, defaultText, meaning);
  }

  Option(
      String key,
      Kind kind,
      int min,
      int max,
      List<String> choices,
      String defaultText,
      String meaning) {
    this.key = key;
    this.kind = kind;
    this.min = min;
    this.max = max;
    this.choices = choices;
    this.defaultText = defaultText;
    this.meaning = meaning;
  }

  public String key() {
    return key;
  }

  /** The default as a user would type it, or a description where it is not one fixed value. */
  public String defaultText() {
    return defaultText;
  }

  public String meaning() {
    return meaning;
  }

  /** The accepted values, worded to follow "use". */
  public String accepts() {
    return switch (kind) {
      case SWITCH -> "true or false";
      case COUNT -> "a whole number from " + min + " to " + max;
      case PERIOD ->
          "a duration from 1ms to " + Values.MAX_PERIOD_HOURS + "h (500ms, 1.5s), or off";
      case CHOICE -> String.join(" or ", choices);
      case FILE -> "a file name, or off";
      case PATTERNS ->
          this == NO_ADOPT
              ? "thread, class or package names (pool-2-*:com.acme)"
              : "class or package names (com.acme:org.*.Parser)";
    };
  }

  static @Nullable Option find(String typedKey) {
    String key = normalize(typedKey);
    for (Option option : values()) {
      if (option.key.equals(key)) {
        return option;
      }
    }
    return null;
  }

  /** Drops what does not tell keys apart: case, word separators and the properties' prefix. */
  static String normalize(String typedKey) {
    String key = Text.lowerCase(typedKey);
    if (key.startsWith(PROPERTY_PREFIX)) {
      key = key.substring(PROPERTY_PREFIX.length());
    }
    return key.replace("-", "").replace("_", "").replace(".", "").replace(" ", "");
  }
}
