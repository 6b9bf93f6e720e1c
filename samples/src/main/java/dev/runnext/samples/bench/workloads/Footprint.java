package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Libc;
import dev.runnext.samples.support.OsThreads;
import dev.runnext.samples.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

/** What threads cost while they do next to nothing. */
public final class Footprint {
  private static final int WARM_UP_SLEEPERS = 100_000;
  private static final int WARM_UP_TICKS = 30_000;

  private Footprint() {}

  /** Bytes of heap for each sleeping thread, and the OS threads of the whole process. */
  public static List<Double> ofSleepers(ThreadFactory factory, int count) throws Exception {
    // A stack's size depends on whether its frames were compiled, so the code is warmed up first.
    for (int round = 0; round < 3; round++) {
      startSleepers(factory, WARM_UP_SLEEPERS, Duration.ofMillis(100)).join();
    }
    // A busy P can still refer to a stolen thread, and so to its whole group. An idle one cannot.
    Thread.sleep(100);
    long before = liveHeap();
    startSleepers(factory, count, Duration.ofHours(1));
    return List.of((double) (liveHeap() - before) / count, (double) OsThreads.count());
  }

  /** The process's CPU time, as a share of one CPU, while one thread wakes every 10 ms. */
  public static double ofTicker(ThreadFactory factory) throws Exception {
    // At the measured pace, the JIT would take minutes to get round to this code.
    for (int i = 0; i < WARM_UP_TICKS; i++) {
      Thread.sleep(Duration.ofNanos(20_000));
    }
    Threads.start(
        factory,
        1,
        unused -> {
          while (true) {
            Thread.sleep(10);
          }
        });
    return ofSleep();
  }

  /** The same while nothing else is started. */
  public static double ofSleep() throws InterruptedException {
    // Links the function, and lets the compilations that start-up caused finish.
    Libc.cpuNanos();
    Thread.sleep(Duration.ofSeconds(2));
    long cpu = Libc.cpuNanos();
    long start = System.nanoTime();
    Thread.sleep(Duration.ofSeconds(2));
    return (double) (Libc.cpuNanos() - cpu) / (System.nanoTime() - start);
  }

  private static Threads startSleepers(ThreadFactory factory, int count, Duration sleep)
      throws Exception {
    CountDownLatch started = new CountDownLatch(count);
    Threads sleepers =
        Threads.start(
            factory,
            count,
            unused -> {
              started.countDown();
              Thread.sleep(sleep);
            });
    started.await();
    return sleepers;
  }

  private static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
