package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.Contended;
import org.jspecify.annotations.Nullable;

/**
 * Counts the Ms that are looking for work, and wakes one when there is none. Both halves of the
 * protocol that loses no wake-up:
 *
 * <ul>
 *   <li>Whoever queues a G then calls {@link #wakeOne}, which does nothing if an M is spinning or
 *       no P is idle.
 *   <li>An M that gives up releases its P, stops counting as a spinner, and only then looks at the
 *       queues once more ({@link Watchers#awaitProcessor}). One that finds work calls {@link
 *       #wakeOne}, since others were relying on it.
 * </ul>
 *
 * All of these accesses are volatile, so one side always sees the other.
 */
@Contended
final class Spinners {
  private static final AtomicIntegerFieldUpdater<Spinners> COUNT =
      AtomicIntegerFieldUpdater.newUpdater(Spinners.class, "count");

  private final Scheduler scheduler;
  private volatile int count;

  /** Work arrived when no P was idle, so the next M to run dry spins whatever the bound. */
  private volatile boolean needed;

  /** A spinner that sleeps between looks, because all it saw was Gs handing over by runnext. */
  private volatile @Nullable Machine napper;

  Spinners(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  int count() {
    return count;
  }

  boolean isNeeded() {
    return needed;
  }

  /** Makes sure that an M will look for work, if there is a P for it. */
  void wakeOne() {
    Machine sleeping = napper;
    if (sleeping != null) {
      napper = null;
      Carriers.unpark(sleeping);
    }
    wakeOneForRunnext();
  }

  /** As {@link #wakeOne}, for a G that its own P will most likely run first: a nap may go on. */
  void wakeOneForRunnext() {
    Processor p = takeProcessorIfNoneSpins();
    if (p != null) {
      scheduler.idle.startSpinner(p);
    }
  }

  /** Returns an idle P, with the caller counted as the only spinner. */
  @Nullable Processor takeProcessorIfNoneSpins() {
    while (count == 0) {
      if (scheduler.idle.processorCount() == 0) {
        if (!needed) {
          needed = true;
        }
        return null;
      }
      if (COUNT.compareAndSet(this, 0, 1)) {
        Processor p = scheduler.idle.takeProcessor();
        if (p != null) {
          return p;
        }
        // An M that released its P just now may have relied on this count: look again.
        decrement();
      }
    }
    return null;
  }

  /** Passes on a P whose M is blocked or busy. Its next M looks for work, or idles it. */
  void handOff(Processor p) {
    increment();
    scheduler.idle.startSpinner(p);
  }

  /** Counts one more spinner, unless they are already half of the busy Ps, as in Go. */
  boolean tryIncrement() {
    if (needed) {
      needed = false;
    } else if (2 * count >= scheduler.gomaxprocs() - scheduler.idle.processorCount()) {
      return false;
    }
    increment();
    return true;
  }

  void increment() {
    COUNT.incrementAndGet(this);
  }

  void decrement() {
    if (COUNT.decrementAndGet(this) < 0) {
      throw new IllegalStateException("negative count of spinning Ms");
    }
  }

  /** Ends the count of a spinner whose P has found work. */
  void foundWork() {
    decrement();
    wakeOne();
  }

  /** Sleeps briefly while still counted, which spares each runnext handover a futex call. */
  void nap(Machine m, long nanos) {
    napper = m;
    if (!scheduler.hasSharedWork()) {
      Carriers.park(nanos);
    }
    napper = null;
  }
}
