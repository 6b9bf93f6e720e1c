package dev.runnext.samples.support;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** Two threads that wake each other in turn with park and unpark. */
public final class Rally {
  /** Written only by the thread whose turn it is, to pass the turn. */
  private volatile boolean partnersTurn;

  private final int depth;

  private Rally(int depth) {
    this.depth = depth;
  }

  /** Plays between the calling thread and a new one. Each waits {@code depth} calls down. */
  public static void play(ThreadFactory factory, int roundTrips, int depth)
      throws InterruptedException {
    Rally rally = new Rally(depth);
    Thread caller = Thread.currentThread();
    Thread partner = factory.newThread(() -> rally.hit(true, caller, roundTrips));
    partner.start();
    rally.hit(false, partner, roundTrips);
    partner.join();
  }

  private void hit(boolean isPartner, Thread other, int times) {
    for (int i = 0; i < times; i++) {
      awaitTurn(isPartner, depth);
      partnersTurn = !isPartner;
      LockSupport.unpark(other);
    }
  }

  private void awaitTurn(boolean isPartner, int callsLeft) {
    if (callsLeft > 0) {
      awaitTurn(isPartner, callsLeft - 1);
    }
    while (partnersTurn != isPartner) {
      LockSupport.park();
    }
  }
}
