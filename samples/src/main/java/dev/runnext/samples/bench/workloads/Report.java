package dev.runnext.samples.bench.workloads;

import java.util.List;
import java.util.concurrent.ThreadFactory;

/** A {@link Workload} that gives several figures from one run. */
@FunctionalInterface
public interface Report {
  List<Double> measure(ThreadFactory factory) throws Exception;
}
