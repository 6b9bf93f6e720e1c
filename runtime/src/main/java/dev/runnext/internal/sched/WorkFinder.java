package dev.runnext.internal.sched;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** One M's search for the next G to run, in Go's order. */
final class WorkFinder {
  /** Every this many ticks the global queue goes first, so that it cannot starve. Go's value. */
  private static final int GLOBAL_QUEUE_PERIOD = 61;

  /** Going first every time, Gs that keep returning from handoffs could starve the rest. */
  private static final int URGENT_QUEUE_PERIOD = 2;

  /** A spinner's naps double between these, which bounds how late it sees a stranded runnext. */
  private static final long SHORTEST_NAP = 25 * Clock.MICROSECOND;

  private static final long LONGEST_NAP = 200 * Clock.MICROSECOND;

  private final Scheduler scheduler;
  private final Machine m;
  private final Thief thief;

  WorkFinder(Scheduler scheduler, Machine m) {
    this.scheduler = scheduler;
    this.m = m;
    this.thief = new Thief(scheduler, m.id);
  }

  /** Returns a G, with the M holding a P to run it on. Sleeps for as long as that takes. */
  Goroutine findRunnable() {
    long nap = SHORTEST_NAP;
    while (true) {
      if (!m.holding) {
        scheduler.watchers.awaitProcessor(m);
      }
      Processor p = m.processor;
      if (p.id >= scheduler.gomaxprocs()) {
        releaseProcessor(p);
        continue;
      }
      Goroutine g = search(p);
      if (g != null) {
        prepareToRun(p);
        return g;
      }
      if (m.spinning && thief.sawHandovers() && scheduler.spinners.count() == 1) {
        long untilTimer = scheduler.earliestTimer() - Clock.now();
        scheduler.spinners.nap(m, Math.max(1, Math.min(nap, untilTimer)));
        nap = Math.min(nap * 2, LONGEST_NAP);
      } else {
        releaseProcessor(p);
      }
    }
  }

  /** Lets a G that has yielded run on if nothing else waits, and otherwise queues it. */
  boolean mayResume(Goroutine yielded) {
    Processor p = m.processor;
    fireTimers(p);
    if (shouldPollOnYield(p)) {
      pollNetwork();
    }
    if (isAwaited(p)) {
      requeue(yielded, p);
      return false;
    }
    m.takeRequest();
    p.beginSlice();
    prepareToRun(p);
    return true;
  }

  /** For the running G: if {@link #mayResume} would only resume it, spares it the unmounting. */
  boolean resumesInPlace() {
    Processor p = m.processor;
    long timer = p.timers.earliest();
    if (m.requested
        || !m.hasLent()
        || scheduler.probes.areListening()
        || shouldPollOnYield(p)
        || isAwaited(p)
        || !scheduler.wakeUps.hogs.isEmpty() // only a new run stops counting as the hogs' share
        || (scheduler.watchers.isNear(timer) && timer <= Clock.now())) {
      return false;
    }
    p.beginSlice(); // if the P has just been retaken, this only disturbs two hints
    return true;
  }

  /**
   * Go sends it to the global queue, which would make all Ps share a lock. It stays local, behind
   * the oldest global G, so a G that waits by yielding still lets every other have its turn.
   */
  private void requeue(Goroutine yielded, Processor p) {
    Goroutine oldest = scheduler.global.poll();
    if (oldest != null) {
      p.queue.put(oldest);
    }
    p.queue.put(yielded);
    scheduler.findHelp();
  }

  /** Gs that yield never leave the queue empty, which is when an M otherwise polls. */
  private boolean shouldPollOnYield(Processor p) {
    return p.schedTick % GLOBAL_QUEUE_PERIOD == 0 || m.endingInputTurn;
  }

  private boolean isAwaited(Processor p) {
    return !p.queue.isEmpty()
        || scheduler.freshSharedWork() > 0
        || p.hogsTurn
        || p.id >= scheduler.gomaxprocs();
  }

  private @Nullable Goroutine search(Processor p) {
    fireTimers(p);
    if (m.takeRequest()) {
      endSharedSlice(p);
    }
    Goroutine g = p.hogsTurn ? scheduler.wakeUps.pollHog(p) : null;
    if (g == null && p.schedTick % GLOBAL_QUEUE_PERIOD == 0) {
      g = scheduler.global.poll();
    }
    if (g == null && p.schedTick % URGENT_QUEUE_PERIOD == 0) {
      g = scheduler.urgent.poll();
    }
    if (g == null && (g = pollRunnext(p)) != null) {
      return g; // it inherits the slice
    }
    g = g != null ? g : searchForNewSlice(p);
    if (g != null) {
      p.beginSlice();
    }
    return g;
  }

  private @Nullable Goroutine searchForNewSlice(Processor p) {
    Goroutine g = p.queue.poll();
    g = g != null ? g : pollGlobal(p);
    g = g != null ? g : scheduler.urgent.poll();
    g = g == null && scheduler.network.isUnwatched() ? thief.stealFromStalled(p) : g;
    g = g == null && pollNetwork() ? p.queue.poll() : g;
    g = g != null ? g : steal(p);
    return g != null ? g : scheduler.wakeUps.pollHog(p);
  }

  private @Nullable Goroutine pollGlobal(Processor p) {
    Goroutine g = scheduler.global.pollBatch(p.queue, scheduler.gomaxprocs());
    if (g != null && !p.queue.isEmpty()) {
      scheduler.spinners.wakeOne(); // a spinner may have looked while the batch was in no queue
    }
    return g;
  }

  private @Nullable Goroutine pollRunnext(Processor p) {
    Goroutine g = p.queue.pollNext();
    return g == null && p.queue.isEmpty() && m.monitorWaiters.wakeChosen() ? p.queue.pollNext() : g;
  }

  private void fireTimers(Processor p) {
    if (scheduler.watchers.isNear(p.timers.earliest())) {
      p.timers.fireDue(Clock.now());
    }
  }

  /** Gs that keep waking each other reach no armed check, so their slice ends between two. */
  private void endSharedSlice(Processor p) {
    Goroutine heir = p.queue.pollNext();
    if (heir != null && !scheduler.wakeUps.divertIfDemoted(heir)) {
      scheduler.readyGlobally(heir);
    }
  }

  private boolean pollNetwork() {
    m.polling = true;
    boolean events = scheduler.network.poll();
    m.polling = false;
    return events;
  }

  private @Nullable Goroutine steal(Processor p) {
    m.spinning = m.spinning || scheduler.spinners.tryIncrement();
    return m.spinning ? thief.steal(p) : null;
  }

  private void prepareToRun(Processor p) {
    if (m.spinning) {
      m.spinning = false;
      scheduler.spinners.foundWork();
    }
    scheduler.watchers.cover(p.timers.earliest());
  }

  @DontInline
  private void releaseProcessor(Processor p) {
    m.holding = false;
    m.monitorWaiters.clear();
    scheduler.idle.release(p);
    if (m.spinning) {
      m.spinning = false;
      scheduler.spinners.decrement();
    }
  }
}
