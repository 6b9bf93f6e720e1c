package dev.runnext.internal.diagnose;

import dev.runnext.internal.sched.Clock;
import java.util.Arrays;

/** The sampled waits for a P. Bucket i ends at 2^i microseconds. */
public final class Latencies {
  private final long[] counts;

  Latencies(long[] counts) {
    this.counts = counts;
  }

  public long[] counts() {
    return counts.clone();
  }

  Latencies since(Latencies earlier) {
    long[] added = counts();
    Arrays.setAll(added, i -> counts[i] - earlier.counts[i]);
    return new Latencies(added);
  }

  String describe() {
    long total = Arrays.stream(counts).sum();
    if (total == 0) {
      return "no samples";
    }
    return ("p50 < " + bound(0.5, total) + ", p90 < " + bound(0.9, total))
        + (", p99 < " + bound(0.99, total) + ", max < " + bound(1, total))
        + (" (" + Words.count(total, "sample") + ")");
  }

  private String bound(double fraction, long total) {
    int bucket = 0;
    for (long seen = counts[0]; seen < fraction * total; seen += counts[bucket]) {
      bucket++;
    }
    return Words.time(Clock.MICROSECOND << bucket);
  }
}
