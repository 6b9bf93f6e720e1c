package dev.runnext.samples.bench;

import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/** One column of the table: a kind of thread and the scheduler under it. */
record Peer(String name, String summary, Runner runner, ThreadKind threads, List<String> flags) {
  static final Peer VIRTUAL =
      new Peer("virtual", "virtual threads on the stock JDK", Runner.STOCK, ThreadKind.VIRTUAL);

  static final List<Peer> DEFAULT =
      List.of(
          new Peer("agent", "virtual threads under the agent", Runner.AGENT, ThreadKind.VIRTUAL),
          new Peer(
              "adopted", "platform threads under the agent", Runner.AGENT, ThreadKind.PLATFORM),
          VIRTUAL,
          new Peer(
              "platform", "platform threads on the stock JDK", Runner.STOCK, ThreadKind.PLATFORM),
          new Peer("go", "goroutines", Runner.GO, ThreadKind.VIRTUAL));

  /** For the cost of watching. They run only if they are named. */
  private static final List<Peer> WATCHED =
      List.of(
          watched("schedtrace", "a schedtrace line every 100 ms", "-Drunnext.schedtrace=100"),
          watched("metrics", "the metrics read every 100 ms", "-D" + Fork.METRICS_MILLIS + "=100"),
          watched("report", "the report sampling throughout", "-Drunnext.report=true"),
          watched(
              "trace", "a trace recorded throughout", "-Drunnext.trace=samples/target/bench.html"));

  static final List<Peer> ALL = Stream.concat(DEFAULT.stream(), WATCHED.stream()).toList();

  Peer(String name, String summary, Runner runner, ThreadKind threads) {
    this(name, summary, runner, threads, List.of());
  }

  private static Peer watched(String name, String how, String flag) {
    return new Peer(
        name,
        "as agent, with " + how + " (only if named)",
        Runner.AGENT,
        ThreadKind.VIRTUAL,
        List.of(flag));
  }

  /** Whether each of its threads is a thread of the operating system. */
  boolean usesOsThreads() {
    return runner == Runner.STOCK && threads == ThreadKind.PLATFORM;
  }

  enum Runner {
    AGENT,
    STOCK,
    GO
  }

  enum ThreadKind {
    VIRTUAL,
    PLATFORM;

    ThreadFactory factory() {
      return this == VIRTUAL ? Thread.ofVirtual().factory() : Thread.ofPlatform().factory();
    }
  }
}
