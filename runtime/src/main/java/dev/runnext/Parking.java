package dev.runnext;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Deadlines, interrupts and one step of a wait. Times are nanoseconds, and never negative. */
final class Parking {
  /** As a time-out or as a deadline: none. */
  static final long NEVER = Long.MAX_VALUE;

  private static final long ORIGIN = System.nanoTime();

  private Parking() {}

  static long now() {
    return System.nanoTime() - ORIGIN;
  }

  static long nanos(Duration duration) {
    return Math.max(0, TimeUnit.NANOSECONDS.convert(duration));
  }

  static long deadlineAfter(long nanos) {
    return nanos == NEVER ? NEVER : add(now(), nanos);
  }

  static long add(long time, long nanos) {
    return nanos > NEVER - time ? NEVER : time + nanos;
  }

  static void throwIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /**
   * Parks once, until {@code alarm} at the latest. Returns false instead if the wait must be given
   * up: its deadline has passed or the thread is interrupted. The interrupt status stays as it is.
   */
  static boolean park(Object blocker, long deadline, long alarm) {
    if (Thread.currentThread().isInterrupted()) {
      return false;
    }
    long until = Math.min(deadline, alarm);
    if (until == NEVER) {
      LockSupport.park(blocker);
      return true;
    }
    long now = now();
    LockSupport.parkNanos(blocker, until - now);
    return now < deadline;
  }
}
