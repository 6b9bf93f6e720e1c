package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Saturates a server, and then loads it to about 70% of what it serves on stock virtual threads, so
 * that every peer meets the same load. The figures are those of {@link Wrk}, then the requests a
 * second, p50 and p99 at the lower load.
 */
final class PacedWrk implements Job {
  private static final double LOAD = 0.7;

  /** Wrk has no set rate. Its connections pause this long, and their number sets the load. */
  private static final int PAUSE_MILLIS = 10;

  /** A pause ends late by up to a millisecond, and the request itself takes a little. */
  private static final double CYCLE_SECONDS = (PAUSE_MILLIS + 1) / 1e3;

  private final Served.Server server;
  private final Wrk saturating;

  /** Set by a run of its own, before the first that is measured. */
  private int connections;

  PacedWrk(Served.Server server, Wrk saturating) {
    this.server = server;
    this.saturating = saturating;
  }

  @Override
  public Optional<String> obstacle() {
    return saturating.obstacle();
  }

  @Override
  public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
      throws IOException, InterruptedException {
    if (connections == 0) {
      Execution stock =
          new Served(server, saturating::saturate).run(launcher, benchmark, Peer.VIRTUAL);
      Optional<Wrk.Result> most = Wrk.parse(stock);
      if (most.isEmpty()) {
        return Wrk.figures(stock);
      }
      connections = (int) (LOAD * most.get().rate() * CYCLE_SECONDS) + 1;
    }
    return new Served(server, this::measure).run(launcher, benchmark, peer);
  }

  private Execution measure(Served.Target target) throws IOException, InterruptedException {
    Execution full = saturating.saturate(target);
    Optional<Wrk.Result> most = Wrk.parse(full);
    if (most.isEmpty()) {
      return Wrk.figures(full);
    }
    Execution paced = pace(target);
    return Wrk.parse(paced)
        .map(some ->
            Execution.reporting(
                most.get().rate(), most.get().p99(), some.rate(), some.p50(), some.p99()))
        .orElse(Wrk.figures(paced));
  }

  private Execution pace(Served.Target target) throws IOException, InterruptedException {
    Path script = Files.createTempFile("runnext-bench", ".lua");
    try {
      // Random pauses keep the connections from falling into step.
      Files.writeString(
          script, "function delay() return math.random(%d) end".formatted(2 * PAUSE_MILLIS - 1));
      return Wrk.load(target, saturating.seconds(), connections, "--script=" + script);
    } finally {
      Files.delete(script);
    }
  }
}
