package dev.runnext.samples.bench.workloads;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Times a fixed amount of work over and over. {@code batches.go} follows the same rules. */
public final class Batches {
  @FunctionalInterface
  public interface Batch {
    void run() throws Exception;
  }

  private static final Duration WARM_UP = Duration.ofMillis(1500);
  private static final Duration MEASUREMENT = Duration.ofMillis(1500);

  private Batches() {}

  public static double medianNanos(Batch batch) throws Exception {
    return medianNanos(WARM_UP, batch);
  }

  public static double medianNanos(Duration warmUp, Batch batch) throws Exception {
    double first = repeat(warmUp, batch).getFirst();
    // A batch that outlasts the whole run has nothing to gain from warming up or repeating.
    if (first > warmUp.plus(MEASUREMENT).toNanos()) {
      return first;
    }
    return Statistics.median(repeat(MEASUREMENT, batch));
  }

  /** The tenth percentile. Work that only computes is slowed by the host, and never sped up. */
  public static double quickNanos(Duration warmUp, Batch batch) throws Exception {
    repeat(warmUp, batch);
    return Statistics.percentile(
        repeat(MEASUREMENT, batch).stream().mapToDouble(Double::doubleValue).toArray(), 10);
  }

  private static List<Double> repeat(Duration length, Batch batch) throws Exception {
    List<Double> times = new ArrayList<>();
    long begin = System.nanoTime();
    do {
      long start = System.nanoTime();
      batch.run();
      times.add((double) (System.nanoTime() - start));
    } while (System.nanoTime() - begin < length.toNanos());
    return times;
  }
}
