package dev.runnext;

import java.time.Instant;
import java.util.List;

/**
 * The channel of a timer or ticker. Nothing fires it in the background: a receiver does, when it
 * arrives or when its timed park ends. So only a parked receiver occupies a P's timer heap, and
 * nothing but the program refers to the timer. Stopping and firing share the channel's lock, which
 * is why no stale value can follow a stop.
 */
final class TimerChannel extends Channel {
  /** Written under the lock. A receiver reads it last of all before it parks. */
  private volatile long due = Parking.NEVER;

  /** {@link Parking#NEVER} for a timer that fires once. Guarded by the lock. */
  private long period = Parking.NEVER;

  TimerChannel() {
    super(1);
  }

  /** Returns whether a value was still to be received. That value is discarded. */
  boolean start(long delay, long newPeriod) {
    // Even a delay of centuries must not look like a stop.
    return schedule(Math.min(Parking.deadlineAfter(delay), Parking.NEVER - 1), newPeriod);
  }

  boolean stop() {
    return schedule(Parking.NEVER, Parking.NEVER);
  }

  private boolean schedule(long newDue, long newPeriod) {
    boolean pending;
    List<Waiter> waiting;
    lock();
    try {
      waiting = receivers.toList(); // first, so that a lack of memory changes nothing
      pending = due != Parking.NEVER;
      if (mayReceive()) {
        pop();
        pending = true;
      }
      due = newDue;
      period = newPeriod;
    } finally {
      unlock();
    }
    // They parked with the old time in mind.
    waiting.forEach(Waiter::wake);
    return pending;
  }

  @Override
  long alarm() {
    return due;
  }

  @Override
  void fireIfDue() {
    long now = Parking.now();
    if (now < due) {
      return;
    }
    Waiter receiver = null;
    lock();
    try {
      long late = now - due;
      if (late >= 0) {
        Instant time = Instant.now().minusNanos(late);
        // Ticks that were missed are dropped, and the rest keep their rhythm.
        due = period == Parking.NEVER ? Parking.NEVER : Parking.add(now, period - late % period);
        receiver = receivers.claimFirst();
        if (receiver != null) {
          receiver.complete(time);
        } else if (maySend()) {
          push(time);
        }
      }
    } finally {
      unlock();
    }
    if (receiver != null && receiver.thread != Thread.currentThread()) {
      Waiter.wake(receiver);
    }
  }

  /** A value that a stop can still take back has not been sent, so the buffer is hidden. */
  @Override
  int capacity() {
    return 0;
  }

  @Override
  int size() {
    return 0;
  }
}
