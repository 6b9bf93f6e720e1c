package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * What an M does while it has no P. As long as a P is idle, one such M waits in the netpoller and
 * one sleeps until the earliest timer; the rest just sleep. Two watchers, where Go has one, keep
 * timers exact although epoll counts in milliseconds, and nothing ever has to interrupt the poller.
 *
 * <p>While running Ms poll often, nobody waits in the netpoller: each event would wake that thread
 * only to race them for it. The timer watcher <em>stands by</em> instead, and takes over once they
 * have stopped polling.
 */
final class Watchers {
  /** How long sockets can go unwatched beside an idle P. */
  private static final long STANDBY_NANOS = 250 * Clock.MICROSECOND;

  private final Scheduler scheduler;

  // Written under the idle pool's lock.
  private volatile @Nullable Machine timerWatcher;
  private volatile long watchingUntil = Clock.NEVER;
  private volatile boolean standingBy;

  /**
   * Sysmon writes it, and comes to {@link #cover} again well before it. So a later deadline needs
   * no watcher yet, which spares a mostly idle process a second wake-up for each of its own.
   */
  private volatile long horizon;

  Watchers(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Returns when the calling M, which has no P and is not spinning, has a P again. */
  @DontInline
  void awaitProcessor(Machine m) {
    boolean networkNeglected = false;
    while (!takeProcessorForQueuedWork(m)) {
      if (mayWatchNetwork(networkNeglected) && scheduler.network.tryWatch()) {
        if (watchNetwork(m)) {
          return;
        }
        networkNeglected = false;
      } else if (networkNeglected
          && scheduler.idle.processorCount() > 0
          && scheduler.network.poll()) {
        networkNeglected = false;
      } else {
        int polls = scheduler.network.polls();
        if (sleep(m) || takeProcessorForDueTimers(m)) {
          return;
        }
        networkNeglected = polls == scheduler.network.polls();
      }
    }
  }

  /** Called before an M turns to a G: no idle P may sleep through this deadline or a socket. */
  void cover(long deadline) {
    if (scheduler.idle.processorCount() == 0) {
      return;
    }
    boolean needsStandby = !standingBy && scheduler.network.isUnwatched();
    // A spinner polls and fires timers itself, and comes here when it stops.
    if ((needsStandby || deadline < Math.min(watchingUntil, horizon))
        && scheduler.spinners.count() == 0) {
      Machine watcher;
      synchronized (scheduler.idle) {
        watcher = timerWatcher;
        if (watcher != null) {
          appoint(watcher, deadline, needsStandby);
        }
      }
      if (watcher == null) {
        scheduler.spinners.wakeOne();
      } else {
        Carriers.unpark(watcher);
      }
    }
  }

  /** For sysmon, whose next round comes at most this much later. */
  void coverTimers(long longestSleep) {
    long now = Clock.now();
    // Moved in steps, since every M reads it on each switch.
    if (horizon < now + 2 * longestSleep || horizon == Clock.NEVER) {
      horizon = now + 3 * longestSleep;
    }
    coverEarliest();
  }

  /**
   * For sysmon, before it sleeps for good. It looks after its write, and an M reads after its own.
   */
  void coverAllTimers() {
    horizon = Clock.NEVER;
    coverEarliest();
  }

  private void coverEarliest() {
    long earliest = scheduler.earliestTimer();
    if (earliest < Math.min(watchingUntil, horizon)) {
      cover(earliest);
    }
  }

  /** Spares each switch a reading of the clock while only distant time-outs are pending. */
  boolean isNear(long deadline) {
    return deadline < horizon;
  }

  boolean isWatchingTimers(Machine m) {
    return timerWatcher == m;
  }

  /** Under the idle pool's lock: frees an M that leaves the pool from watching. */
  void relieve(Machine m) {
    if (timerWatcher == m) {
      timerWatcher = null;
      watchingUntil = Clock.NEVER;
      standingBy = false;
    }
  }

  /** The second look at the queues that {@link Spinners} describes. */
  private boolean takeProcessorForQueuedWork(Machine m) {
    Processor p = scheduler.idle.orphanCount() > 0 ? scheduler.idle.takeOrphan() : null;
    if (p == null && scheduler.hasRunnable()) {
      p = scheduler.spinners.takeProcessorIfNoneSpins();
    }
    return m.acquire(p, /* asSpinner= */ true);
  }

  private boolean mayWatchNetwork(boolean neglected) {
    // An M may stay a second in the poller, so the last that can be had only stands by.
    return (scheduler.idle.areAllProcessorsIdle()
            || (neglected && scheduler.idle.processorCount() > 0))
        && scheduler.network.isUnwatched()
        && (scheduler.idle.machineCount() > 0 || !scheduler.machines.isExhausted());
  }

  private boolean watchNetwork(Machine m) {
    cover(scheduler.earliestTimer());
    int events = scheduler.network.awaitEvents();
    boolean acquired =
        events > 0 && m.acquire(scheduler.idle.takeProcessor(), /* asSpinner= */ false);
    m.polling = true;
    scheduler.network.dispatch(events);
    m.polling = false;
    return acquired;
  }

  private boolean takeProcessorForDueTimers(Machine m) {
    if (scheduler.earliestTimer() > Clock.now()
        || !m.acquire(scheduler.idle.takeProcessor(), /* asSpinner= */ false)) {
      return false;
    }
    scheduler.fireDueTimers();
    if (!m.processor.queue.isEmpty()) {
      cover(scheduler.earliestTimer());
    }
    return true;
  }

  /** Returns true with a P, or false when the M's watch has run out. */
  private boolean sleep(Machine m) {
    synchronized (scheduler.idle) {
      if (m.acquire(scheduler.idle.addOrTakeOrphan(m), /* asSpinner= */ true)) {
        return true;
      }
      if (scheduler.idle.processorCount() > 0) {
        long deadline = scheduler.earliestTimer();
        boolean needsStandby = !standingBy && scheduler.network.isUnwatched();
        if (needsStandby || deadline < watchingUntil) {
          appoint(m, deadline, needsStandby);
        }
      }
    }
    while (!m.acceptOffer(/* asSpinner= */ true)) {
      long remaining = timerWatcher == m ? watchingUntil - Clock.now() : Clock.NEVER;
      if (remaining > 0) {
        Carriers.park(remaining == Clock.NEVER ? 0 : remaining);
      } else if (leavePool(m)) {
        return false;
      }
    }
    return true;
  }

  private boolean leavePool(Machine m) {
    synchronized (scheduler.idle) {
      relieve(m);
      return scheduler.idle.remove(m);
    }
  }

  /** An earlier watcher finds that it has been replaced when it next wakes. */
  private void appoint(Machine m, long deadline, boolean standby) {
    long until = standby ? Math.min(deadline, Clock.after(STANDBY_NANOS)) : deadline;
    timerWatcher = m;
    watchingUntil = Math.min(until, watchingUntil);
    standingBy |= standby;
  }
}
