package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.VirtualThreads;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.ReservedStackAccess;
import org.jspecify.annotations.Nullable;

/**
 * G: the scheduler's record of one virtual thread. It is that thread's own {@link Executor}, so the
 * JDK hands it every wake-up and no map is needed.
 *
 * <p>The JDK may submit a thread twice, or while its last M is still unmounting it. {@link #status}
 * absorbs both: a G is in at most one queue or on at most one M, and whoever has it there owns its
 * plain fields.
 */
public final class Goroutine implements Executor {
  /** In no queue and on no M. A submitter moves it to ACTIVE and queues it. */
  private static final int WAITING = 0;

  /** Queued or on an M. That M moves it back to WAITING after the run. */
  private static final int ACTIVE = 1;

  /** Submitted again while ACTIVE. The M looks at the thread's state after the run. */
  private static final int RESUBMITTED = 2;

  private static final AtomicIntegerFieldUpdater<Goroutine> STATUS =
      AtomicIntegerFieldUpdater.newUpdater(Goroutine.class, "status");

  final Thread thread;
  private final Scheduler scheduler;
  private volatile int status;
  private boolean started;

  /** The link in the global queue, guarded by that queue's lock. */
  @Nullable Goroutine next;

  /** The only M that may run this G: it is locked to that M, or still mounted on it. */
  @Nullable Machine boundTo;

  Goroutine(Scheduler scheduler, Thread thread) {
    this.scheduler = scheduler;
    this.thread = thread;
  }

  public Thread thread() {
    return thread;
  }

  /** The task is always this thread's own continuation. The JDK pins a virtual caller. */
  @Override
  @ReservedStackAccess
  public void execute(Runnable continuation) {
    if (activate()) {
      if (!started) {
        started = true;
        scheduler.census.countStart();
      }
      scheduler.ready(this);
    }
  }

  /** Records a submission, and returns whether the caller must queue this G. */
  boolean activate() {
    while (true) {
      int seen = status;
      if (seen == RESUBMITTED) {
        return false;
      }
      if (STATUS.compareAndSet(this, seen, seen + 1)) {
        return seen == WAITING;
      }
    }
  }

  /** Ends a run. Returns true if the G is runnable again, and so still the caller's to queue. */
  boolean finishRun() {
    while (status != ACTIVE || !STATUS.compareAndSet(this, ACTIVE, WAITING)) {
      // A submitter changes the thread's state first, so either the read below sees that change
      // or the submitter sees this write and resubmits.
      status = ACTIVE;
      if (VirtualThreads.isRunnable(thread)) {
        return true;
      }
    }
    return false;
  }
}
