package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Jain's index of the progress that endless loops make over the same five seconds. */
public final class Fairness implements Workload {
  private static final int LOOPS = 64;

  /** Longs between counters, so that no two share a cache line or its prefetched neighbour. */
  private static final int STRIDE = 16;

  private final AtomicLongArray counters = new AtomicLongArray((LOOPS + 1) * STRIDE);

  @Override
  public double measure(ThreadFactory factory) throws InterruptedException {
    Threads.start(factory, LOOPS, this::countForever);
    // Neither a head start nor the JIT's timing should count as unfairness.
    Thread.sleep(Duration.ofSeconds(1));
    double[] before = counts();
    Thread.sleep(Duration.ofSeconds(5));
    double[] after = counts();
    return Statistics.jainIndex(
        IntStream.range(0, LOOPS).mapToDouble(i -> after[i] - before[i]).toArray());
  }

  private void countForever(int loop) {
    int slot = slot(loop);
    for (long count = 0; ; count++) {
      counters.setOpaque(slot, count);
    }
  }

  private double[] counts() {
    double[] counts = new double[LOOPS];
    for (int loop = 0; loop < LOOPS; loop++) {
      counts[loop] = (double) counters.getOpaque(slot(loop));
    }
    return counts;
  }

  /** Skips the first line, which holds the array's length and so is read by every loop. */
  private static int slot(int loop) {
    return (loop + 1) * STRIDE;
  }
}
