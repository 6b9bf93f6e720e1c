package dev.runnext.internal.diagnose;

import dev.runnext.internal.sched.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sampled time, summed by place in the code. Its size is bounded, since it may run for months. */
final class Findings {
  private static final int MAX_ENTRIES = 1000;
  private static final int MAX_PATHS = 50;
  private static final int MAX_COUNTED_GOROUTINES = 100;

  /** About five samples. Less is chance, or the loading of a class. */
  private static final long NOTEWORTHY = 50 * Clock.MILLISECOND;

  /** How many of the application's frames tell two places apart. */
  private final int depth;

  private final Map<List<String>, Finding> findings = new HashMap<>();

  private static final class Finding {
    final String detail;
    final String example;
    final Map<List<StackTraceElement>, Long> paths = new HashMap<>();
    final Set<Long> goroutines = new HashSet<>();
    long nanos;

    Finding(String detail, String example) {
      this.detail = detail;
      this.example = example;
    }

    String describe() {
      String who =
          goroutines.size() == 1
              ? "goroutine " + example
              : "at least " + goroutines.size() + " goroutines, such as " + example;
      return (Words.time(nanos) + " in " + who + (detail.isEmpty() ? "" : ": " + detail) + "\n")
          + Stack.describe(
              Collections.max(paths.entrySet(), Map.Entry.comparingByValue()).getKey());
    }
  }

  Findings(int depth) {
    this.depth = depth;
  }

  void add(Sighting seen, String detail, long nanos) {
    List<StackTraceElement> path = seen.stack().path();
    List<String> key = new ArrayList<>(List.of(detail));
    path.stream().limit(depth).map(Stack::method).forEach(key::add);
    if (findings.size() == MAX_ENTRIES && !findings.containsKey(key)) {
      findings.values().remove(Collections.min(findings.values(), byTime()));
    }
    Finding finding = findings.computeIfAbsent(key, unused -> new Finding(detail, seen.label()));
    finding.nanos += nanos;
    if (finding.paths.size() < MAX_PATHS || finding.paths.containsKey(path)) {
      finding.paths.merge(path, nanos, Long::sum);
    }
    if (finding.goroutines.size() < MAX_COUNTED_GOROUTINES) {
      finding.goroutines.add(seen.goroutine().id());
    }
  }

  /** Worst first, each with the lines at which it was seen most. */
  List<String> describe() {
    return findings.values().stream()
        .filter(finding -> finding.nanos >= NOTEWORTHY)
        .sorted(byTime().reversed())
        .map(Finding::describe)
        .toList();
  }

  private static Comparator<Finding> byTime() {
    return Comparator.comparingLong(finding -> finding.nanos);
  }
}
