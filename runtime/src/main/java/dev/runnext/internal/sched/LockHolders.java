package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.Locks;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.ThreadSnapshot;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Moves a preempted G ahead of the other hogs when a G waits for its lock. Finding a monitor's
 * owner takes stack walks, so this has its own thread, which works only while hogs are queued and
 * some G is blocked on a lock.
 */
final class LockHolders implements Runnable {
  private static final long PERIOD = Clock.MILLISECOND;

  /** The waiters examined in one period. Those for the same lock all lead to the same holder. */
  private static final int BATCH = 8;

  /** Keeps the walk along all waiters, who may be a million, to a few per cent of a CPU. */
  private static final long REST_PER_WAITER = 2 * Clock.MICROSECOND;

  private final Scheduler scheduler;
  private final HogQueue hogs;
  private final LazyThread thread = new LazyThread("lock-holders", this);
  private final AtomicBoolean wanted = new AtomicBoolean();

  // The same Gs twice: in turn, and for a quick test of membership.
  private final Queue<Goroutine> waiters = new ConcurrentLinkedQueue<>();
  private final Set<Goroutine> known = ConcurrentHashMap.newKeySet();

  private long nextWalkAt;

  LockHolders(Scheduler scheduler, HogQueue hogs) {
    this.scheduler = scheduler;
    this.hogs = hogs;
  }

  /** Hears of a G that has stopped running. */
  void noteIfBlocked(Goroutine g) {
    if (!hogs.isEmpty() && Locks.isAcquiring(g.thread)) {
      note(g);
    }
  }

  /** Hears of a G whose M is blocked on a monitor. */
  void note(Goroutine g) {
    try {
      if (!hogs.isEmpty() && known.add(g)) {
        waiters.add(g);
        if (!wanted.get() && wanted.compareAndSet(false, true)) {
          thread.unpark();
        }
      }
    } catch (OutOfMemoryError e) {
      known.remove(g); // its lock's holder runs in its turn instead
    }
  }

  /** For sysmon. */
  void startIfWanted() {
    if (wanted.get()) {
      thread.tryStart();
    }
  }

  @Override
  public void run() {
    while (true) {
      if (waiters.isEmpty()) {
        wanted.set(false);
      }
      if (waiters.isEmpty()) {
        Carriers.park(0);
      }
      Carriers.park(PERIOD);
      try {
        if (hogs.isEmpty() || Clock.now() >= nextWalkAt) {
          forgetServed();
          nextWalkAt = Clock.after(known.size() * REST_PER_WAITER);
        }
        examineBatch();
      } catch (VirtualMachineError | LinkageError e) {
        // The heap is full. The holder runs in its turn instead.
      }
    }
  }

  private void forgetServed() {
    for (Iterator<Goroutine> all = waiters.iterator(); all.hasNext(); ) {
      Goroutine g = all.next();
      if (hogs.isEmpty() || !isWaiting(g)) {
        all.remove();
        known.remove(g);
        noteIfBlocked(g); // it may have blocked anew while it was still known
      }
    }
  }

  private static boolean isWaiting(Goroutine g) {
    return Locks.isAcquiring(g.thread) || g.thread.getState() == Thread.State.BLOCKED;
  }

  private void examineBatch() {
    for (int left = Math.min(BATCH, known.size()); left > 0; left--) {
      Goroutine waiter = waiters.poll();
      if (waiter == null) {
        return;
      }
      known.remove(waiter);
      if (!isWaiting(waiter)) {
        continue;
      }
      note(waiter);
      Usage holder = holderFor(waiter.thread);
      if (holder != null && hogs.remove(holder)) {
        scheduler.urgent.put(holder.goroutine);
        scheduler.findHelp();
      }
    }
  }

  private @Nullable Usage holderFor(Thread waiter) {
    Thread owner = Locks.threadAhead(waiter);
    if (owner != null) {
      Goroutine g = Goroutine.of(ThreadLink.running(owner));
      return g == null ? null : g.usage;
    }
    if (Release.CURRENT.monitorsPin()) {
      return null; // the owner of a monitor is never preempted
    }
    ThreadSnapshot snapshot =
        waiter.getState() == Thread.State.BLOCKED ? Stacks.ifAtRest(waiter) : null;
    Object monitor = snapshot == null ? null : snapshot.blockedOn();
    return monitor == null ? null : queuedOwnerOf(monitor);
  }

  /** What a hog holds cannot change while it is queued, so each is walked once per stay. */
  private @Nullable Usage queuedOwnerOf(Object monitor) {
    for (Usage hog : hogs.list()) {
      Object[] held = hog.heldMonitors;
      if (held == null) {
        ThreadSnapshot snapshot = Stacks.ifAtRest(hog.goroutine.thread);
        held = snapshot == null ? new Object[0] : snapshot.monitors();
        hog.heldMonitors = held;
      }
      for (Object candidate : held) {
        if (candidate == monitor) {
          return hog;
        }
      }
    }
    return null;
  }
}
