package dev.runnext.tests.harness;

import static dev.runnext.tests.harness.Goroutines.onGoroutine;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Measures an order of execution. When the OS holds up an M for a whole slice, sysmon rightly
 * changes that order, so an experiment is run many times and its usual result is the one that
 * counts.
 */
public final class Rounds {
  private static final int COUNT = 101;

  private Rounds() {}

  /**
   * Runs each round on a new goroutine, and returns the most frequent result. A round that knows
   * that its set-up was disturbed returns null, and does not count.
   */
  public static <T> T usualResult(Callable<T> experiment) throws Exception {
    Map<T, Integer> counts = new HashMap<>();
    for (int i = 0; i < COUNT; i++) {
      counts.merge(onGoroutine(experiment), 1, Integer::sum);
    }
    counts.remove(null);
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
