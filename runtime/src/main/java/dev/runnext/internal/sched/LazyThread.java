package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;

/** A thread that the scheduler can do without, and that sysmon starts when it is first of use. */
public final class LazyThread {
  private final Thread thread;
  private final Backoff attempts = new Backoff(60 * Clock.SECOND);

  public LazyThread(String name, Runnable task) {
    thread = ServiceThreads.create(name, task);
  }

  /** For sysmon. Does nothing if there is no heap or no thread to be had. */
  public void tryStart() {
    if (thread.getState() == Thread.State.NEW && attempts.allows(Clock.now())) {
      try {
        thread.start();
      } catch (OutOfMemoryError e) {
        attempts.failed(Clock.now());
      }
    }
  }

  public void unpark() {
    Carriers.unpark(thread);
  }
}
