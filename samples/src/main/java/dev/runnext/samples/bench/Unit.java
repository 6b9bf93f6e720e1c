package dev.runnext.samples.bench;

import java.util.Locale;

/** What a workload's figure means, and how to print it. */
enum Unit {
  NANOSECONDS,
  INDEX;

  String format(double value) {
    if (this == INDEX) {
      return String.format(Locale.ROOT, "%.3f", value);
    }
    if (value < 1e3) {
      return String.format(Locale.ROOT, "%.0f ns", value);
    }
    return value < 1e6
        ? String.format(Locale.ROOT, "%.2f µs", value / 1e3)
        : String.format(Locale.ROOT, "%,.1f ms", value / 1e6);
  }
}
