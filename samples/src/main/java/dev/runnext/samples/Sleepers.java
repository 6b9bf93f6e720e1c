package dev.runnext.samples;

import java.time.Duration;

/** A sleeping virtual thread needs no OS thread, with or without the agent. */
final class Sleepers {
  private static final int THREADS = 10_000;
  private static final int MILLIS = 1000;

  private Sleepers() {}

  static void run() throws Exception {
    System.out.printf("%,d virtual threads each sleep %,d ms.%n", THREADS, MILLIS);
    Duration elapsed = Stopwatch.time(THREADS, unused -> Thread.sleep(MILLIS));
    System.out.printf("All had woken after %,d ms.%n", elapsed.toMillis());
  }
}
