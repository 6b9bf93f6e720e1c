package dev.runnext.samples.bench;

import java.util.List;
import java.util.concurrent.ThreadFactory;

/** One column of the table: a kind of thread and the scheduler under it. */
record Peer(String name, String summary, Runner runner, ThreadKind threads) {
  static final List<Peer> ALL =
      List.of(
          new Peer("agent", "virtual threads under the agent", Runner.AGENT, ThreadKind.VIRTUAL),
          new Peer(
              "adopted", "platform threads under the agent", Runner.AGENT, ThreadKind.PLATFORM),
          new Peer("virtual", "virtual threads on the stock JDK", Runner.STOCK, ThreadKind.VIRTUAL),
          new Peer(
              "platform", "platform threads on the stock JDK", Runner.STOCK, ThreadKind.PLATFORM),
          new Peer("go", "goroutines", Runner.GO, ThreadKind.VIRTUAL));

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
