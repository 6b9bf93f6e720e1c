package dev.runnext;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/**
 * Waits for a changing number of tasks: a latch that can also count up. What a thread did before
 * {@link #done} is visible after {@link #await}. A group can be used again once its waiters have
 * returned; a waiter that has not yet seen the count at zero goes on to wait for the new tasks too.
 */
public final class WaitGroup {
  private final Counter counter = new Counter();

  /** Makes a group whose count is zero. */
  public WaitGroup() {}

  /** Starts a goroutine as {@link Go#go} does, and counts it until its task returns or throws. */
  public Thread go(Task task) {
    Objects.requireNonNull(task, "task");
    add(1);
    try {
      return Thread.startVirtualThread(() -> {
        try {
          Go.runReportingFailure(task);
        } finally {
          done();
        }
      });
    } catch (RuntimeException | Error notStarted) {
      done();
      throw notStarted;
    }
  }

  /**
   * Adds to the count. The delta may be negative.
   *
   * @throws IllegalStateException if the count would fall below zero or overflow; it is unchanged
   */
  public void add(int delta) {
    counter.releaseShared(delta);
  }

  /**
   * Takes one from the count.
   *
   * @throws IllegalStateException if the count is zero
   */
  public void done() {
    add(-1);
  }

  /**
   * Waits until the count is zero.
   *
   * @throws InterruptedException if the thread is interrupted on entry or while it waits
   */
  public void await() throws InterruptedException {
    counter.acquireSharedInterruptibly(0);
  }

  /** Like {@link #await()}, with a time-out. Returns whether the count was zero in time. */
  public boolean await(Duration timeout) throws InterruptedException {
    return counter.tryAcquireSharedNanos(0, Parking.nanos(timeout));
  }

  @SuppressWarnings("serial")
  private static final class Counter extends AbstractQueuedSynchronizer {
    @Override
    protected int tryAcquireShared(int unused) {
      return getState() == 0 ? 1 : -1;
    }

    @Override
    protected boolean tryReleaseShared(int delta) {
      while (true) {
        int count = getState();
        if (count + delta < 0) {
          throw new IllegalStateException(
              "a WaitGroup's count of " + count + " cannot change by " + delta);
        }
        if (compareAndSetState(count, count + delta)) {
          return count + delta == 0;
        }
      }
    }
  }
}
