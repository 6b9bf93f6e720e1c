package dev.runnext.samples;

import dev.runnext.samples.support.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/** Without time slices, the first busy loops keep the CPUs and no other virtual thread runs. */
final class Hogs {
  private static final Duration LENGTH = Duration.ofSeconds(2);

  private Hogs() {}

  static void run() throws Exception {
    int hogs = 4 * Runtime.getRuntime().availableProcessors();
    System.out.printf(
        "%d virtual threads spin for %d s beside a heartbeat.%n", hogs, LENGTH.toSeconds());
    Heartbeat heartbeat = new Heartbeat();
    AtomicBoolean stopped = new AtomicBoolean();
    long[] laps = new long[hogs];
    Threads threads = Threads.startVirtual(hogs, hog -> laps[hog] = spinUntil(stopped));
    Thread.sleep(LENGTH);
    stopped.set(true);
    threads.join();
    System.out.printf(
        "%d of the %d got to run.%n", Arrays.stream(laps).filter(n -> n > 0).count(), hogs);
    heartbeat.stopAndReport();
  }

  private static long spinUntil(AtomicBoolean stopped) {
    long laps = 0;
    while (!stopped.get()) {
      laps++;
    }
    return laps;
  }
}
