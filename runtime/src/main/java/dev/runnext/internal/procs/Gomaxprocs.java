package dev.runnext.internal.procs;

import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.ServiceThreads;
import java.util.concurrent.locks.LockSupport;

/** Keeps the number of Ps in step with the process's CPUs, until someone sets it explicitly. */
public final class Gomaxprocs implements Runnable {
  /** Go's value. */
  private static final long PERIOD_NANOS = 1_000_000_000;

  private final Scheduler scheduler;
  private final Cpus cpus = new LinuxCpus();

  /** Guarded by this object's monitor, so that no update can follow an explicit setting. */
  private boolean explicit;

  public Gomaxprocs(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Called once, at start-up, unless the options have set the number. */
  public void followCpus() {
    if (LinuxCpus.canChange()) {
      update(cpus.procs());
      ServiceThreads.create("gomaxprocs", this).start();
    }
  }

  /** Returns the previous number. A count that the scheduler refuses changes nothing. */
  public synchronized int set(int count) {
    int previous = scheduler.gomaxprocs();
    scheduler.setGomaxprocs(count);
    explicit = true;
    return previous;
  }

  @Override
  public void run() {
    boolean following = true;
    while (following) {
      // An application that interrupts every thread must not turn this loop into a spin.
      Thread.interrupted();
      LockSupport.parkNanos(this, PERIOD_NANOS);
      try {
        following = update(cpus.procs());
      } catch (OutOfMemoryError e) {
        // The heap is the application's to exhaust. The next round tries again.
      }
    }
  }

  private synchronized boolean update(int count) {
    if (!explicit && count != scheduler.gomaxprocs()) {
      scheduler.setGomaxprocs(count);
    }
    return !explicit;
  }
}
