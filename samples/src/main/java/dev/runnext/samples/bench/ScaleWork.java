package dev.runnext.samples.bench;

import static dev.runnext.samples.bench.Benchmark.forked;
import static dev.runnext.samples.bench.Benchmark.timed;

import dev.runnext.samples.bench.workloads.Crowd;
import dev.runnext.samples.bench.workloads.Footprint;
import dev.runnext.samples.bench.workloads.SocketRoundTrip;
import java.time.Duration;
import java.util.List;

/** The benchmarks of very many threads and connections. */
final class ScaleWork {
  private static final Duration TIMEOUT = Duration.ofSeconds(90);

  private ScaleWork() {}

  static List<Benchmark> all() {
    return List.of(
        timed("socket-9000", "Socket round trip, 9,000 connections", new SocketRoundTrip(9000, 4))
            .within(TIMEOUT),
        crowd("crowd-100k", 100_000),
        crowd("crowd-million", 1_000_000),
        memory("memory-100k", 100_000),
        memory("memory-million", 1_000_000));
  }

  private static Benchmark crowd(String name, int size) {
    String title = "%,d threads start, wait with a time-out and end: each".formatted(size);
    return tooManyForTheOs(timed(name, title, new Crowd(size)));
  }

  private static Benchmark memory(String name, int size) {
    String title = "%,d sleeping threads: ".formatted(size);
    return tooManyForTheOs(
        forked(
            name,
            factory -> Footprint.ofSleepers(factory, size),
            new Figure(title + "heap for each", Unit.BYTES),
            new Figure(title + "OS threads", Unit.COUNT)));
  }

  private static Benchmark tooManyForTheOs(Benchmark benchmark) {
    return benchmark.onlyOn(peer -> !peer.usesOsThreads()).within(TIMEOUT);
  }
}
