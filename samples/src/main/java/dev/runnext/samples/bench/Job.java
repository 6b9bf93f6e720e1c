package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Report;
import java.io.IOException;

/** How one round of a benchmark is run on one peer. */
interface Job {
  /** Returns an execution whose stdout has the benchmark's figures, one to a line. */
  Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
      throws IOException, InterruptedException;

  /** Work that times itself, inside a {@link Fork} or its Go twin. */
  record Forked(Report report) implements Job {
    @Override
    public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
        throws IOException, InterruptedException {
      return Execution.of(launcher.fork(benchmark, peer), benchmark.timeout());
    }
  }
}
