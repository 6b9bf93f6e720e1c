package dev.runnext.samples;

import java.util.concurrent.TimeUnit;

/** Counts an event that should recur promptly, and remembers the longest wait for it. */
final class Pulse {
  private long last = System.nanoTime();
  private long longestGap;
  private int count;

  void beat() {
    long now = System.nanoTime();
    longestGap = Math.max(longestGap, now - last);
    last = now;
    count++;
  }

  int count() {
    return count;
  }

  long longestGapMillis() {
    return TimeUnit.NANOSECONDS.toMillis(longestGap);
  }
}
