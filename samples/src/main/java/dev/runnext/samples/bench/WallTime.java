package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Statistics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The median time of a whole JVM, from outside.
 *
 * @param arguments gives what follows {@code java} and the peer's own options
 */
record WallTime(int runs, Function<Launcher, List<String>> arguments) implements Job {
  @Override
  public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
      throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      ProcessBuilder command = launcher.java(benchmark, peer, arguments.apply(launcher));
      long start = System.nanoTime();
      Execution execution = Execution.of(command, benchmark.timeout());
      times.add((double) (System.nanoTime() - start));
      if (!execution.succeeded()) {
        return execution;
      }
    }
    return Execution.reporting(Statistics.median(times));
  }
}
