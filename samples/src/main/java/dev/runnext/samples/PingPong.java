package dev.runnext.samples;

import dev.runnext.samples.support.Rally;
import java.time.Duration;

/** The cost of switching from one thread to another and back. */
final class PingPong {
  private static final int ROUND_TRIPS = 1_000_000;

  private PingPong() {}

  static void run() throws Exception {
    System.out.printf("Two virtual threads wake each other %,d times.%n", ROUND_TRIPS);
    Duration elapsed =
        Stopwatch.time(1, unused -> Rally.play(Thread.ofVirtual().factory(), ROUND_TRIPS, 0));
    System.out.printf(
        "That took %,d ms: %,d ns a round trip.%n",
        elapsed.toMillis(), elapsed.toNanos() / ROUND_TRIPS);
  }
}
