package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The time for each of many threads to start, wait for the rest with a time-out, and end. */
public record Crowd(int size) implements Workload {
  private static final int WARM_UP_SIZE = 1000;

  @Override
  public double measure(ThreadFactory factory) throws Exception {
    // Frames that were compiled before any thread had ended would each be deoptimised on waking.
    Batches.medianNanos(() -> gather(factory, WARM_UP_SIZE));
    gather(factory, size); // grows the heap
    return Batches.medianNanos(() -> gather(factory, size)) / size;
  }

  private static void gather(ThreadFactory factory, int size) throws Exception {
    CountDownLatch gate = new CountDownLatch(size);
    Threads.Body member =
        unused -> {
          gate.countDown();
          if (!gate.await(1, TimeUnit.HOURS)) {
            throw new TimeoutException("the gate never opened");
          }
        };
    Threads.start(factory, size, member).join();
  }
}
