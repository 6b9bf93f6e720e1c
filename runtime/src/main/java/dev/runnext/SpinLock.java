package dev.runnext;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for a few instructions, which costs one atomic operation where the JDK's locks cost two:
 * nobody queues for it, so releasing it is an ordered store. Its holder can be preempted, so a
 * contender soon yields, and then sleeps. That may use up the thread's park permit.
 */
class SpinLock {
  private static final AtomicIntegerFieldUpdater<SpinLock> HELD =
      AtomicIntegerFieldUpdater.newUpdater(SpinLock.class, "held");

  /** Pauses between attempts. Staying away lets the holder keep the cache line for a while. */
  private static final int PAUSES = 32;

  private static final int SPINS = 8;
  private static final int YIELDS = 8;
  private static final long SLEEP_NANOS = 100_000;

  private volatile int held;

  final void lock() {
    if (!HELD.compareAndSet(this, 0, 1)) {
      contend();
    }
  }

  /** Pairs with the compare-and-set of the next holder. */
  final void unlock() {
    HELD.lazySet(this, 0);
  }

  private void contend() {
    long attempt = 0;
    do {
      backOff(attempt++);
    } while (held != 0 || !HELD.compareAndSet(this, 0, 1));
  }

  private void backOff(long attempt) {
    if (attempt < SPINS) {
      for (int i = 0; i < PAUSES; i++) {
        Thread.onSpinWait();
      }
    } else if (attempt < SPINS + YIELDS || Thread.currentThread().isInterrupted()) {
      // An interrupted thread cannot park, and the holder may need its P.
      letOthersRun();
    } else {
      LockSupport.parkNanos(this, SLEEP_NANOS);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private static void letOthersRun() {
    Thread.yield();
  }
}
