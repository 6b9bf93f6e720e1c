package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;

/** The wall time of a kernel, with the CPUs to itself or with more threads than CPUs. */
public final class TightLoop {
  private static final int CROWD = 6;

  /** Preemption recompiles the kernel, so a crowd takes longer to settle. */
  private static final Duration CROWD_WARM_UP = Duration.ofSeconds(3);

  /** Keeps the JIT from discarding a kernel's work. */
  private static final AtomicLongArray RESULTS = new AtomicLongArray(CROWD);

  private TightLoop() {}

  public static Workload alone(LongSupplier kernel) {
    return unused -> Batches.medianNanos(() -> RESULTS.set(0, kernel.getAsLong()));
  }

  public static Workload sixAtOnce(LongSupplier kernel) {
    Threads.Body body = i -> RESULTS.set(i, kernel.getAsLong());
    return factory ->
        Batches.medianNanos(CROWD_WARM_UP, () -> Threads.start(factory, CROWD, body).join());
  }
}
