package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Report;
import java.io.IOException;
import java.util.Optional;

/** How one round of a benchmark is run on one peer. */
interface Job {
  /** Returns an execution whose stdout has the benchmark's figures, one to a line. */
  Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
      throws IOException, InterruptedException;

  /** Why it cannot run here, if it cannot. */
  default Optional<String> obstacle() {
    return Optional.empty();
  }

  /** A program that prints its own figures. */
  record SelfTimed(Program program) implements Job {
    @Override
    public Optional<String> obstacle() {
      return program.obstacle();
    }

    @Override
    public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
        throws IOException, InterruptedException {
      return Execution.of(launcher.java(benchmark, peer, program), benchmark.timeout());
    }
  }

  /** Work that times itself, inside a {@link Fork} or its Go twin. */
  record Forked(Report report) implements Job {
    @Override
    public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
        throws IOException, InterruptedException {
      return Execution.of(launcher.fork(Fork.class, benchmark, peer), benchmark.timeout());
    }
  }
}
