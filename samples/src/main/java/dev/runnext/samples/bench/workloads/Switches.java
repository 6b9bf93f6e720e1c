package dev.runnext.samples.bench.workloads;

import dev.runnext.Go;
import dev.runnext.WaitGroup;
import dev.runnext.samples.support.Rally;
import dev.runnext.samples.support.Threads;
import java.util.concurrent.ThreadFactory;

/** The time of one scheduling operation. */
public final class Switches {
  private static final int BATCH = 2000;
  private static final int DEPTH = 100;
  private static final int YIELDERS = 8;

  private Switches() {}

  public static double parkAndUnpark(ThreadFactory factory) throws Exception {
    return Batches.medianNanos(() -> Rally.play(factory, BATCH, 0)) / BATCH;
  }

  public static double parkDeepDown(ThreadFactory factory) throws Exception {
    return Batches.medianNanos(() -> Rally.play(factory, BATCH, DEPTH)) / BATCH;
  }

  public static double yieldInTurn(ThreadFactory factory) throws Exception {
    Threads.Body yielder =
        unused -> {
          for (int i = 0; i < BATCH; i++) {
            Thread.yield();
          }
        };
    return Batches.medianNanos(() -> Threads.start(factory, YIELDERS, yielder).join())
        / (YIELDERS * BATCH);
  }

  public static Workload yielding() {
    return unused -> perOperation(Thread::yield);
  }

  public static double startInBatches(ThreadFactory factory) throws Exception {
    int count = 1000;
    return Batches.medianNanos(() -> Threads.start(factory, count, unused -> {}).join()) / count;
  }

  public static double startAndJoin(ThreadFactory factory) throws Exception {
    return perOperation(() -> {
      Thread thread = factory.newThread(() -> {});
      thread.start();
      thread.join();
    });
  }

  /** The goroutine is a virtual thread, whatever kind of thread waits for it. */
  public static Workload goAndAwait() {
    return unused -> {
      WaitGroup group = new WaitGroup();
      return perOperation(() -> {
        group.add(1);
        Go.go(group::done);
        group.await();
      });
    };
  }

  public static double perOperation(Batches.Batch operation) throws Exception {
    Batches.Batch batch =
        () -> {
          for (int i = 0; i < BATCH; i++) {
            operation.run();
          }
        };
    return Batches.medianNanos(batch) / BATCH;
  }
}
