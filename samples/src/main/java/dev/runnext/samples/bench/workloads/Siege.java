package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;

/**
 * Busy loops, and a timetable of requests beside them. {@code siege.go} follows the same rules.
 *
 * <p>A request's latency runs from when it was due, so a stall counts against every request that it
 * holds up. The hogs watch the clock themselves, so the run ends even if nothing else gets a CPU.
 */
final class Siege {
  private static final int HOGS = 64;
  private static final long PERIOD = Duration.ofMillis(2).toNanos();
  private static final int MEASURED = 1000;

  /** The early figure starts here, while the JIT's threads still take CPUs from the others. */
  private static final int EARLY_REQUESTS = 500;

  /** At this pace, the JIT takes this many to get round to the requests' code. */
  private static final int WARM_UP_REQUESTS = 6500;

  private static final int REQUESTS = WARM_UP_REQUESTS + MEASURED;

  /** The time for every thread to start before the hogs make that slow. */
  private static final long LEAD = Duration.ofMillis(100).toNanos();

  /** How long after the last request is due the hogs give way. */
  private static final long PATIENCE = Duration.ofSeconds(2).toNanos();

  private final ThreadFactory factory;
  private final long begin = System.nanoTime() + LEAD;
  private final double[] latencies = new double[REQUESTS];
  private final CountDownLatch unanswered = new CountDownLatch(REQUESTS);
  private final AtomicLong laps = new AtomicLong();

  /** Keeps the JIT from discarding the hogs' work. */
  private final AtomicLong result = new AtomicLong();

  Siege(ThreadFactory factory) {
    this.factory = factory;
  }

  /** Work that takes a nanosecond or two a step and touches no memory. */
  static long churn(long seed, int steps) {
    long x = seed;
    for (int i = 0; i < steps; i++) {
      x ^= x << 13;
      x ^= x >>> 7;
      x ^= x << 17;
    }
    return x;
  }

  /**
   * Has {@code clients} threads take turns to {@code send} each request when it is due.
   *
   * @return the 99th percentile of latency when warm and early on, each infinite if starved, and
   *     the hogs' laps a second
   */
  List<Double> run(LongUnaryOperator lap, int clients, Threads.Body send) throws Exception {
    Threads senders =
        Threads.start(
            factory,
            clients,
            client -> {
              for (int request = client; request < REQUESTS; request += clients) {
                sleepUntil(due(request));
                send.run(request);
              }
            });
    double throughput = runHogs(lap);
    senders.join();
    unanswered.await();
    return List.of(p99From(WARM_UP_REQUESTS), p99From(EARLY_REQUESTS), throughput);
  }

  private double p99From(int first) {
    return Statistics.percentile(Arrays.copyOfRange(latencies, first, first + MEASURED), 99);
  }

  /** The hogs' laps a second, with no requests. */
  double runAlone(LongUnaryOperator lap) throws Exception {
    for (int request = 0; request < REQUESTS; request++) {
      unanswered.countDown();
    }
    return runHogs(lap);
  }

  void answered(int request) {
    long now = System.nanoTime();
    boolean starved = now - due(REQUESTS) >= PATIENCE;
    latencies[request] = starved ? Double.POSITIVE_INFINITY : (double) (now - due(request));
    unanswered.countDown();
  }

  private double runHogs(LongUnaryOperator lap) throws Exception {
    Threads.start(factory, HOGS, hog -> hog(lap, hog + 1)).join();
    return laps.get() * 1e9 / (due(REQUESTS) - due(WARM_UP_REQUESTS));
  }

  private void hog(LongUnaryOperator lap, long seed) {
    sleepUntil(begin);
    long value = seed;
    long counted = 0;
    for (long now = System.nanoTime(); lasts(now); now = System.nanoTime()) {
      value = lap.applyAsLong(value);
      counted += now - due(WARM_UP_REQUESTS) >= 0 && now - due(REQUESTS) < 0 ? 1 : 0;
    }
    laps.addAndGet(counted);
    result.addAndGet(value);
  }

  private boolean lasts(long now) {
    long overtime = now - due(REQUESTS);
    return overtime < 0 || (overtime < PATIENCE && unanswered.getCount() > 0);
  }

  private long due(int request) {
    return begin + request * PERIOD;
  }

  private static void sleepUntil(long time) {
    for (long left = time - System.nanoTime(); left > 0; left = time - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
