package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Libc;
import dev.runnext.samples.support.Threads;
import java.util.concurrent.ThreadFactory;

/** The wall time to start many threads that each block once, and to see them all end. */
public final class Blockers {
  private static final int MILLIS = 100;

  private Blockers() {}

  public static double sleeping(ThreadFactory factory) throws Exception {
    return Batches.medianNanos(
        () -> Threads.start(factory, 10_000, unused -> Thread.sleep(MILLIS)).join());
  }

  public static double inNativeCode(ThreadFactory factory) throws Exception {
    // Links the function here, so that the threads do not queue on a static initialiser.
    Libc.sleep(0);
    return Batches.medianNanos(
        () -> Threads.start(factory, 200, unused -> Libc.sleep(MILLIS)).join());
  }
}
