package dev.runnext.samples;

import dev.runnext.samples.support.Threads;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A virtual thread that wants a moment of CPU at a steady rate, and says whether it got it. */
final class Heartbeat {
  private static final int PERIOD_MILLIS = 50;

  /** A silence this long is far beyond any wait for a time slice. */
  private static final int STARVED_MILLIS = 1000;

  /** Belongs to the heartbeat's thread until that is joined. */
  private final Pulse pulse = new Pulse();

  private final AtomicBoolean stopped = new AtomicBoolean();
  private final Threads thread = Threads.startVirtual(1, unused -> beat());

  private void beat() throws InterruptedException {
    do {
      Thread.sleep(PERIOD_MILLIS);
      pulse.beat();
    } while (!stopped.get());
  }

  void stopAndReport() throws InterruptedException, ExecutionException {
    stopped.set(true);
    thread.join();
    System.out.printf(
        "The heartbeat, due every %d ms, %s. Beats: %d. Longest silence: %,d ms.%n",
        PERIOD_MILLIS,
        pulse.longestGapMillis() >= STARVED_MILLIS ? "STARVED" : "kept going",
        pulse.count(),
        pulse.longestGapMillis());
  }
}
