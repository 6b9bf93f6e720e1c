package dev.runnext.internal.adopt;

import dev.runnext.internal.sched.ServiceThreads;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps the JVM alive while an adopted thread that is no daemon lives. The JVM counts only OS
 * threads, so one of those stands for them all: main's while it waits, and a keeper after that.
 */
final class ExitKeeper implements Runnable {
  private static final Object LOCK = new Object();
  private static final AtomicInteger LIVE = new AtomicInteger();

  /**
   * Some OS thread has the job. Written under the lock. A starter counts and then reads this, and
   * the thread that quits clears this and then reads the count, so one of them always acts.
   */
  private static volatile boolean kept;

  /** Main's OS thread has the job, and needs no telling when the count falls to 0. */
  private static volatile boolean keptByMain;

  private ExitKeeper() {}

  static void hold() {
    LIVE.incrementAndGet();
    if (!kept) {
      synchronized (LOCK) {
        ensureKeeper();
      }
    }
  }

  static void release() {
    if (LIVE.decrementAndGet() == 0 && !keptByMain) {
      synchronized (LOCK) {
        LOCK.notifyAll();
      }
    }
  }

  static void mainStarts() {
    synchronized (LOCK) {
      keptByMain = !kept;
      kept = true;
    }
  }

  static void mainEnds() {
    synchronized (LOCK) {
      if (keptByMain) {
        keptByMain = false;
        kept = false;
        ensureKeeper();
      }
    }
  }

  private static void ensureKeeper() {
    if (!kept && LIVE.get() > 0) {
      Thread keeper = ServiceThreads.create("exit-keeper", new ExitKeeper());
      keeper.setDaemon(false);
      keeper.start();
      kept = true;
    }
  }

  @Override
  public void run() {
    synchronized (LOCK) {
      for (kept = false; LIVE.get() > 0; kept = false) {
        kept = true;
        try {
          LOCK.wait();
        } catch (InterruptedException e) {
          // Only the count decides.
        }
      }
    }
  }
}
