package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Blockers;
import dev.runnext.samples.bench.workloads.Fairness;
import dev.runnext.samples.bench.workloads.Kernels;
import dev.runnext.samples.bench.workloads.SocketRoundTrip;
import dev.runnext.samples.bench.workloads.Switches;
import dev.runnext.samples.bench.workloads.TightLoop;
import dev.runnext.samples.bench.workloads.Workload;
import java.time.Duration;
import java.util.List;

/**
 * One row of the table.
 *
 * @param name selects it on the command line, and names its twin in {@code main.go}
 * @param traced whether peers that have a schedtrace run with it, to count their OS threads
 * @param timeout limits one fork, start-up included
 */
record Benchmark(
    String name, String title, Workload workload, Unit unit, boolean traced, Duration timeout) {
  static final List<Benchmark> ALL =
      List.of(
          new Benchmark(
              "fairness",
              "64 endless loops, Jain's index",
              new Fairness(),
              Unit.INDEX,
              true,
              Duration.ofSeconds(12)),
          timed("vectorised-alone", "Vectorised loop, alone", TightLoop.alone(Kernels::vectorised)),
          timed("iterator-alone", "Iterator loop, alone", TightLoop.alone(Kernels::iterator)),
          timed("recursive-alone", "Recursion, alone", TightLoop.alone(Kernels::recursive)),
          timed(
              "vectorised-six",
              "Vectorised loop, six at once",
              TightLoop.sixAtOnce(Kernels::vectorised)),
          timed(
              "iterator-six", "Iterator loop, six at once", TightLoop.sixAtOnce(Kernels::iterator)),
          timed("recursive-six", "Recursion, six at once", TightLoop.sixAtOnce(Kernels::recursive)),
          timed("sleepers", "10,000 threads sleep 100 ms", Blockers::sleeping).withTrace(),
          timed("native", "200 threads block 100 ms in a native call", Blockers::inNativeCode),
          timed("socket-1", "Socket round trip, 1 connection", new SocketRoundTrip(1, 2000)),
          timed("socket-500", "Socket round trip, 500 connections", new SocketRoundTrip(500, 40)),
          timed("park", "Park/unpark round trip (Go: unbuffered channel)", Switches::parkAndUnpark),
          timed("yield", "Yield, with nothing else to run", Switches.yielding()),
          timed("start-join", "Start and join a thread", Switches::startAndJoin));

  static Benchmark named(String name) {
    return ALL.stream().filter(benchmark -> benchmark.name.equals(name)).findAny().orElseThrow();
  }

  /** The time-out leaves room for the slowest honest run: 200 native calls on one carrier, 20 s. */
  private static Benchmark timed(String name, String title, Workload workload) {
    return new Benchmark(name, title, workload, Unit.NANOSECONDS, false, Duration.ofSeconds(25));
  }

  private Benchmark withTrace() {
    return new Benchmark(name, title, workload, unit, true, timeout);
  }
}
