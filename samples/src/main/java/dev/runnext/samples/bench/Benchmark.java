package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Blockers;
import dev.runnext.samples.bench.workloads.Fairness;
import dev.runnext.samples.bench.workloads.HttpLoad;
import dev.runnext.samples.bench.workloads.Kernels;
import dev.runnext.samples.bench.workloads.PassingHogs;
import dev.runnext.samples.bench.workloads.Report;
import dev.runnext.samples.bench.workloads.SocketRoundTrip;
import dev.runnext.samples.bench.workloads.Switches;
import dev.runnext.samples.bench.workloads.TightLoop;
import dev.runnext.samples.bench.workloads.Workload;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One piece of work, which gives a row of the table for each of its figures.
 *
 * @param name selects it on the command line, and names its twin in {@code main.go}
 * @param peers which peers it applies to
 * @param traced whether peers that have a schedtrace run with it, to count their OS threads
 * @param timeout limits one fork, start-up included
 */
record Benchmark(
    String name,
    Job job,
    List<Figure> figures,
    Predicate<Peer> peers,
    boolean traced,
    Duration timeout) {
  /** Leaves room for the slowest honest run: 200 native calls on one carrier, 20 s. */
  private static final Duration TIMEOUT = Duration.ofSeconds(25);

  private static final List<Benchmark> PRIMITIVES =
      List.of(
          forked(
                  "fairness",
                  factory -> List.of(new Fairness().measure(factory)),
                  new Figure("64 endless loops, Jain's index", Unit.INDEX))
              .withTrace()
              .within(Duration.ofSeconds(12)),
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
          timed("http-load", "Request to the HTTP sample, 16 clients", new HttpLoad())
              .withoutGo()
              .within(Duration.ofSeconds(40)),
          forked(
                  "http-hogs",
                  new PassingHogs(),
                  new Figure(
                      "The HTTP sample meets a hog each second: throughput kept", Unit.SHARE),
                  new Figure("The same: the JIT's share of a CPU at the end", Unit.SHARE))
              .withoutGo()
              .within(Duration.ofSeconds(60)),
          webServer(),
          timed("park", "Park/unpark round trip (Go: unbuffered channel)", Switches::parkAndUnpark),
          timed(
              "park-deep",
              "Park/unpark round trip, 100 frames down and up again",
              Switches::parkDeepDown),
          timed("yield-crowded", "Yield, among 8 threads", Switches::yieldInTurn),
          timed("yield", "Yield, with nothing else to run", Switches.yielding()),
          timed("start-join", "Start and join a thread", Switches::startAndJoin));

  static final List<Benchmark> ALL =
      Stream.of(
              PRIMITIVES,
              ChannelWork.rows(),
              OrdinaryWork.handoffs(),
              OrdinaryWork.chores(),
              OrdinaryWork.besideHogs(),
              OrdinaryWork.footprints(),
              ScaleWork.all(),
              Applications.all())
          .flatMap(List::stream)
          .toList();

  static Benchmark named(String name) {
    return ALL.stream().filter(benchmark -> benchmark.name.equals(name)).findAny().orElseThrow();
  }

  static Benchmark timed(String name, String title, Workload workload) {
    return forked(
        name, factory -> List.of(workload.measure(factory)), new Figure(title, Unit.NANOSECONDS));
  }

  static Benchmark forked(String name, Report report, Figure... figures) {
    return new Benchmark(
        name, new Job.Forked(report), List.of(figures), peer -> true, false, TIMEOUT);
  }

  /** A whole program chooses its own threads, so it runs just with and without the agent. */
  static Benchmark program(String name, Job job, Figure... figures) {
    return new Benchmark(
        name,
        job,
        List.of(figures),
        peer -> peer.threads() == Peer.ThreadKind.PLATFORM,
        false,
        TIMEOUT);
  }

  private static Benchmark webServer() {
    String full = "Thread for each connection, under wrk: ";
    String paced = "The same at 70% load: ";
    return new Benchmark(
        "web-server",
        new PacedWrk(
            (launcher, benchmark, peer) -> launcher.fork(WebServer.class, benchmark, peer),
            new Wrk(7, 3)),
        List.of(
            new Figure(full + "requests", Unit.PER_SECOND),
            new Figure(full + "p99", Unit.NANOSECONDS),
            new Figure(paced + "requests", Unit.PER_SECOND),
            new Figure(paced + "p50", Unit.NANOSECONDS),
            new Figure(paced + "p99", Unit.NANOSECONDS)),
        peer -> true,
        false,
        TIMEOUT);
  }

  String title() {
    return figures.getFirst().title();
  }

  Benchmark onlyOn(Predicate<Peer> some) {
    return new Benchmark(name, job, figures, peers.and(some), traced, timeout);
  }

  Benchmark withoutGo() {
    return onlyOn(peer -> peer.runner() != Peer.Runner.GO);
  }

  Benchmark within(Duration limit) {
    return new Benchmark(name, job, figures, peers, traced, limit);
  }

  private Benchmark withTrace() {
    return new Benchmark(name, job, figures, peers, true, timeout);
  }
}
