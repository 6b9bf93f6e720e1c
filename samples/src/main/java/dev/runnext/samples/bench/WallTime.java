package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Statistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The median time of a whole JVM, from outside. Each run has an empty working directory. */
record WallTime(int runs, Program program) implements Job {
  @Override
  public Optional<String> obstacle() {
    return program.obstacle();
  }

  @Override
  public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
      throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      Path directory = Files.createTempDirectory("runnext-bench");
      try {
        ProcessBuilder command =
            launcher.java(benchmark, peer, program).directory(directory.toFile());
        long start = System.nanoTime();
        Execution execution = Execution.of(command, benchmark.timeout());
        times.add((double) (System.nanoTime() - start));
        if (!execution.succeeded()) {
          return execution;
        }
      } finally {
        delete(directory);
      }
    }
    return Execution.reporting(Statistics.median(times));
  }

  private static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    }
  }
}
