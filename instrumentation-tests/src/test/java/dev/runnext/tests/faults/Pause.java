package dev.runnext.tests.faults;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import java.util.concurrent.locks.LockSupport;

/** The ways to unmount. For a monitor, the JVM of JDK 25 does it unasked. */
enum Pause {
  YIELD(Thread::yield, Thread::yield),
  PARK(Pause::rest, Pause::rest),
  MONITOR(Pause::enter, Pause::holdAndRest),
  WAIT(Pause::awaitNotice, Pause::giveNotice),
  PARK_AND_WAIT(Pause::restAndAwaitNotice, Pause::giveNotice);

  private static final Object LOCK = new Object();

  private static volatile boolean held;
  private static int entries;

  final Action own;
  private final Action rivals;

  Pause(Action own, Action rivals) {
    this.own = own;
    this.rivals = rivals;
  }

  /** Starts the threads that the caller gives way to, and warms up. */
  void prepare() throws Exception {
    Hogs.start(3, rivals);
    warmUp();
  }

  void warmUp() throws Exception {
    for (int i = 0; i < 300; i++) {
      own.run();
    }
  }

  private static void rest() {
    LockSupport.parkNanos(100_000);
  }

  private static void enter() {
    while (!held) {
      Thread.onSpinWait();
    }
    synchronized (LOCK) {
      entries++;
    }
  }

  private static void holdAndRest() {
    synchronized (LOCK) {
      held = true;
      rest();
      held = false;
    }
    rest();
  }

  private static void awaitNotice() throws InterruptedException {
    synchronized (LOCK) {
      LOCK.wait();
    }
  }

  private static void restAndAwaitNotice() throws InterruptedException {
    rest();
    awaitNotice();
  }

  private static void giveNotice() {
    synchronized (LOCK) {
      LOCK.notifyAll();
    }
    rest();
  }
}
