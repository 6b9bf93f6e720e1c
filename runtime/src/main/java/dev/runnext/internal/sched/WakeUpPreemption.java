package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Locks;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Lets a G that has just started or woken go ahead of the hogs, where Go would queue it behind
 * them. A <em>hog</em> is a G that came from the {@link HogQueue}, or that sysmon has found running
 * without a break or above its fair share. Whoever queues fresh work when no P is free
 * <em>cuts</em> a hog's slice short. {@link HogWatch} is sysmon's part.
 */
final class WakeUpPreemption {
  final boolean enabled;
  final HogQueue hogs = new HogQueue();
  final LockHolders lockHolders;

  private final Scheduler scheduler;
  private final Preemptor preemptor;

  /** The Ps that are marked cuttable. While fresh work keeps every P busy it stays 0. */
  private final AtomicInteger cuttable = new AtomicInteger();

  WakeUpPreemption(Scheduler scheduler, Preemptor preemptor, boolean enabled) {
    this.scheduler = scheduler;
    this.preemptor = preemptor;
    this.enabled = enabled;
    this.lockHolders = new LockHolders(scheduler, hogs);
  }

  /** Queues a G that gave way to others. The caller sees to it that an M will look. */
  void putPreempted(Goroutine g) {
    try {
      if (enabled) {
        hogs.put(g.usage());
        return;
      }
    } catch (OutOfMemoryError e) {
      // The global queue needs no memory.
    }
    scheduler.global.put(g);
  }

  /** Queues a runnable G with the hogs, if that is where it belongs. */
  boolean divertIfDemoted(Goroutine g) {
    Usage usage = g.usage;
    if (usage == null || !usage.demoted) {
      return false;
    }
    // The next in line for a lock holds up everyone behind it.
    if (!hogs.isInDebt(usage) || Locks.isAcquiring(g.thread)) {
      usage.demoted = false;
      return false;
    }
    putPreempted(g);
    scheduler.spinners.wakeOne();
    return true;
  }

  /** For the P's owner, which is about to run the result. */
  @Nullable Goroutine pollHog(Processor p) {
    Goroutine g = hogs.poll();
    if (g != null) {
      p.queuedHogRun = p.runs + 1;
    }
    return g;
  }

  /**
   * Counts a run that is about to begin. A hog that was woken from a lock's queue is still a hog:
   * were it not cut short when it passes the lock on, each waiter would cost the next a burst.
   */
  void beginRun(Processor p, Goroutine g) {
    p.runs++;
    Usage usage = g.usage;
    if (usage != null && usage.hog) {
      p.hogRun = p.runs;
      if (!p.isHogProtected()) {
        markCuttable(p);
      }
    }
  }

  /** Hears of a G that has unmounted to wait. */
  void blocked(Goroutine g) {
    Usage usage = g.usage;
    if (usage != null && usage.hog && !Locks.isAcquiring(g.thread)) {
      usage.hog = false;
    }
    lockHolders.noteIfBlocked(g);
  }

  void markCuttable(Processor p) {
    if (p.setCuttable(true)) {
      cuttable.incrementAndGet();
    }
  }

  boolean unmarkCuttable(Processor p) {
    boolean was = p.setCuttable(false);
    if (was) {
      cuttable.decrementAndGet();
    }
    return was;
  }

  /** Call after queueing fresh work that any P may run, and waking a spinner for it. */
  void cutAnyHog() {
    if (cuttable.get() > 0 && !scheduler.hasFreeProcessor()) {
      for (Processor p : scheduler.processors) {
        if (cut(p)) {
          return;
        }
      }
    }
  }

  /** The same for a G in this P's runnext, which is not worth another P's slice. */
  void cutHogOn(Processor p) {
    if (p.isCuttable() && !scheduler.hasFreeProcessor()) {
      cut(p);
    }
  }

  /** If no armed check answers, sysmon takes it from here at its next round. */
  private boolean cut(Processor p) {
    Machine m = unmarkCuttable(p) ? p.machine : null;
    if (m == null || !p.isRunningHog()) {
      return false;
    }
    m.request();
    preemptor.setRequestsPending(true);
    return true;
  }
}
