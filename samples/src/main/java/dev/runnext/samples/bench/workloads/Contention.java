package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.util.concurrent.ThreadFactory;

/** Wall time divided by the entries that several threads make into one short critical section. */
public record Contention(Guard guard) implements Workload {
  private static final int THREADS = 8;

  /** Enough that the threads overlap, however slowly they start. */
  private static final int ENTRIES = 100_000;

  @Override
  public double measure(ThreadFactory factory) throws Exception {
    return Batches.medianNanos(() -> contend(factory)) / (THREADS * ENTRIES);
  }

  private void contend(ThreadFactory factory) throws Exception {
    int[] count = new int[1];
    Runnable increment = () -> count[0]++;
    Threads.Body body =
        unused -> {
          for (int i = 0; i < ENTRIES; i++) {
            guard.run(increment);
          }
        };
    Threads.start(factory, THREADS, body).join();
    if (count[0] != THREADS * ENTRIES) {
      throw new IllegalStateException("the guard let two threads in");
    }
  }
}
