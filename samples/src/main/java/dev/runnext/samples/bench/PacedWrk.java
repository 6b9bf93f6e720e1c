package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Saturates a server, and then loads it to about 70% of that. The figures are those of {@link Wrk},
 * then the requests a second, p50 and p99 at the lower load.
 */
record PacedWrk(Wrk saturating) implements Served.Client {
  private static final double LOAD = 0.7;

  /** Wrk has no set rate. Its connections pause this long, and their number sets the load. */
  private static final int PAUSE_MILLIS = 10;

  /** A pause ends late by up to a millisecond, and the request itself takes a little. */
  private static final double CYCLE_SECONDS = (PAUSE_MILLIS + 1) / 1e3;

  @Override
  public Optional<String> obstacle() {
    return saturating.obstacle();
  }

  @Override
  public Execution measure(Served.Target target) throws IOException, InterruptedException {
    Execution full = saturating.saturate(target);
    Optional<Wrk.Result> most = Wrk.parse(full);
    if (most.isEmpty()) {
      return Wrk.figures(full);
    }
    Execution paced = pace(target, (int) (LOAD * most.get().rate() * CYCLE_SECONDS) + 1);
    return Wrk.parse(paced)
        .map(
            some ->
                Execution.reporting(
                    most.get().rate(), most.get().p99(), some.rate(), some.p50(), some.p99()))
        .orElse(Wrk.figures(paced));
  }

  private Execution pace(Served.Target target, int connections)
      throws IOException, InterruptedException {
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
