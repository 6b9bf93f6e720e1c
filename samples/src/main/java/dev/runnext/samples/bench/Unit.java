package dev.runnext.samples.bench;

import java.util.Locale;

/** What a figure means, and how to print it. */
enum Unit {
  NANOSECONDS,
  INDEX,
  PER_SECOND,
  BYTES,
  COUNT,
  SHARE;

  String format(double value) {
    return switch (this) {
      case NANOSECONDS -> time(value);
      case INDEX -> print("%.3f", value);
      case PER_SECOND -> print("%,.0f/s", value);
      case BYTES -> print("%,.0f B", value);
      case COUNT -> print("%,.0f", value);
      case SHARE -> print("%.2f%%", 100 * value);
    };
  }

  private static String time(double nanos) {
    if (nanos < 1e3) {
      return print("%.0f ns", nanos);
    }
    return nanos < 1e6 ? print("%.2f µs", nanos / 1e3) : print("%,.1f ms", nanos / 1e6);
  }

  private static String print(String format, double value) {
    return String.format(Locale.ROOT, format, value);
  }
}
