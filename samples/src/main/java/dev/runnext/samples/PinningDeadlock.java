package dev.runnext.samples;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/**
 * On JDK 21 a virtual thread that parks inside {@code synchronized} keeps its carrier. Here one on
 * each carrier waits for a lock whose next owner has unmounted, and so has nowhere to run.
 */
final class PinningDeadlock {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final AtomicInteger PASSED = new AtomicInteger();

  private PinningDeadlock() {}

  static void run() throws InterruptedException {
    int carriers = Runtime.getRuntime().availableProcessors();
    System.out.printf(
        "%d virtual threads wait for a lock inside synchronized, behind one that waits outside.%n",
        carriers);
    ReentrantLock lock = new ReentrantLock();
    List<Thread> waiters = new ArrayList<>();
    lock.lock();
    try {
      waiters.add(startWaiter(lock, () -> passThrough(lock)));
      for (int i = 0; i < carriers; i++) {
        waiters.add(startWaiter(lock, () -> passThroughPinned(lock, new Object())));
      }
    } finally {
      lock.unlock();
    }
    if (waiters.getLast().join(PATIENCE)) {
      System.out.printf("All %d got the lock.%n", PASSED.get());
    } else {
      System.out.printf(
          "Deadlock: the lock has been free for %d s, and %d threads still wait for it.%n",
          PATIENCE.toSeconds(), lock.getQueueLength());
    }
  }

  private static Thread startWaiter(ReentrantLock lock, Runnable task) throws InterruptedException {
    Thread waiter = Thread.startVirtualThread(task);
    while (!lock.hasQueuedThread(waiter) || waiter.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    return waiter;
  }

  private static void passThroughPinned(ReentrantLock lock, Object monitor) {
    synchronized (monitor) {
      passThrough(lock);
    }
  }

  private static void passThrough(ReentrantLock lock) {
    lock.lock();
    try {
      PASSED.incrementAndGet();
    } finally {
      lock.unlock();
    }
  }
}
