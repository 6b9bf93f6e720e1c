package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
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

  private static final AtomicReferenceFieldUpdater<Goroutine, @Nullable Usage> USAGE =
      AtomicReferenceFieldUpdater.<Goroutine, @Nullable Usage>newUpdater(
          Goroutine.class, Usage.class, "usage");

  final Thread thread;
  private final Scheduler scheduler;
  private volatile int status;

  /** The id of the thread that started it; 0 until then. */
  private long parentId;

  /** Waiting: the second in which it stopped. Runnable: the microsecond, if sampled, or else 0. */
  int stamp;

  /** The link in the global queue, guarded by that queue's lock. */
  @Nullable Goroutine next;

  /** The only M that may run this G: it is locked to that M, or still mounted on it. */
  @Nullable Machine boundTo;

  /** Made when first needed. */
  volatile @Nullable Usage usage;

  Goroutine(Scheduler scheduler, Thread thread) {
    this.scheduler = scheduler;
    this.thread = thread;
  }

  /** Returns null for a platform thread, or a virtual one that has another scheduler. */
  public static @Nullable Goroutine of(Thread thread) {
    return thread.isVirtual() && VirtualThreads.scheduler(thread) instanceof Goroutine g ? g : null;
  }

  /** The virtual thread: for an adopted thread, the hidden one. */
  public Thread thread() {
    return thread;
  }

  public long parentId() {
    return parentId;
  }

  /** How long it has been unmounted and waiting, to the second; 0 if it is not. */
  public long waitedSeconds() {
    int since = stamp;
    return status == WAITING && parentId != 0 ? Math.max(0, Clock.now() / Clock.SECOND - since) : 0;
  }

  public Usage usage() {
    if (usage == null) {
      USAGE.compareAndSet(this, null, new Usage(this));
    }
    return Objects.requireNonNull(usage);
  }

  /** Whether it is runnable, and waits for a P without having unmounted. */
  public boolean isQueuedInPlace() {
    Machine m = boundTo;
    return m != null && m.inQueue;
  }

  /** The id that the application knows it by. */
  public long id() {
    return ThreadLink.visible(thread).threadId();
  }

  /** The M that it is locked to, as a hint. */
  public @Nullable Machine lockedMachine() {
    Machine m = boundTo;
    return m != null && m.locked == this ? m : null;
  }

  /** The M that it has to itself since it left the scheduler, if it has. */
  public @Nullable Machine dedicatedMachine() {
    Machine m = boundTo;
    return m != null && m.dedicated ? m : null;
  }

  /** The task is always this thread's own continuation. The JDK pins a virtual caller. */
  @Override
  @ReservedStackAccess
  public void execute(Runnable continuation) {
    if (!Thread.currentThread().isVirtual() || Headroom.isAvailable()) {
      submit();
    } else if (activate()) {
      // With so little stack, it does only what it cannot leave to sysmon.
      noteStart();
      stamp = 0;
      scheduler.global.put(this);
      Headroom.ranOut = true;
    }
  }

  void submit() {
    if (activate()) {
      noteStart();
      scheduler.probes.runnable(this);
      scheduler.ready(this);
    }
  }

  private void noteStart() {
    if (parentId == 0) {
      parentId = ThreadLink.visible(Thread.currentThread()).threadId();
      scheduler.census.countStart();
    }
  }

  /** Mounts the thread on the calling M, and returns when it has unmounted. */
  void run() {
    Usage known = usage;
    if (known != null) {
      PinnedWaits.noteRun(known);
    }
    Usage.Meter before = meter();
    if (before != null) {
      before.runStarts();
    }
    VirtualThreads.run(thread);
    Usage.Meter after = meter();
    if (after != null) {
      after.runEnds();
    }
  }

  private Usage.@Nullable Meter meter() {
    Usage known = usage;
    return known == null ? null : known.meter;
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
