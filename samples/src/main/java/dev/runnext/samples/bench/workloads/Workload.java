package dev.runnext.samples.bench.workloads;

import java.util.concurrent.ThreadFactory;

/** Work written once for every kind of thread. */
@FunctionalInterface
public interface Workload {
  /**
   * Does the work and returns its figure: nanoseconds, unless the benchmark names another unit. The
   * caller is itself a thread from {@code factory}, and ends the process afterwards, so threads and
   * sockets may be left behind.
   */
  double measure(ThreadFactory factory) throws Exception;
}
