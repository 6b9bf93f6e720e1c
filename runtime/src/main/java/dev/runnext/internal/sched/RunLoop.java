package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.VirtualThreads;
import org.jspecify.annotations.Nullable;

/** The life of one M: find a G, run it, and see to where it goes next. */
final class RunLoop {
  private final Scheduler scheduler;
  private final Machine m;
  final WorkFinder finder;

  RunLoop(Scheduler scheduler, Machine m) {
    this.scheduler = scheduler;
    this.m = m;
    this.finder = new WorkFinder(scheduler, m);
  }

  /** Returns only when a G has exited while locked to the M. */
  void run() {
    Goroutine yielded = null;
    while (true) {
      Goroutine g = yielded != null && finder.mayResume(yielded) ? yielded : finder.findRunnable();
      yielded = null;
      scheduler.wakeUps.beginRun(m.processor, g);
      Machine owner = g.boundTo;
      if (owner != null) {
        m.holding = false;
        owner.offer(m.processor);
        continue;
      }
      execute(g);
      while (m.locked != null) {
        if (!waitForLocked(g)) {
          return;
        }
        m.lockedRuns++;
        execute(g);
      }
      yielded = requeueIfRunnable(g);
    }
  }

  /** Queues the G that is still mounted here, and blocks until it comes up and brings a P. */
  void waitInQueue(Goroutine g, boolean preempted) {
    g.boundTo = m;
    m.inQueue = true;
    if (preempted) {
      scheduler.probes.stopped(g, m, preempted);
    }
    scheduler.probes.requeued(g, m, preempted);
    if (preempted) {
      scheduler.wakeUps.putPreempted(g);
    } else {
      scheduler.urgent.put(g);
    }
    m.handOffProcessor();
    if (!preempted) {
      scheduler.wakeUps.cutAnyHog();
    }
    m.awaitOffer();
    m.inQueue = false;
    scheduler.probes.running(g, m.processor);
    g.boundTo = m.locked == g ? m : null;
  }

  private void execute(Goroutine g) {
    m.current = g;
    m.runs++;
    m.firstRun = !VirtualThreads.hasStack(g.thread);
    m.syscallDepth = 0;
    m.inputTurnEnds = 0;
    m.endingInputTurn = false;
    m.hasNativeState = false;
    scheduler.probes.running(g, m.processor);
    m.lend();
    try {
      g.run();
    } catch (Throwable e) {
      // Either the thread's uncaught exception handler threw, which the JDK ignores too, or there
      // was no memory for its time-out. Waking early is allowed; sleeping for good is not.
      if (VirtualThreads.abandonTimedWait(g.thread)) {
        g.submit();
      }
    }
    if (m.claim()) {
      scheduler.wakeUps.unmarkCuttable(m.processor);
    }
    m.current = null;
    DeepStacks.review(m, g);
    scheduler.probes.stopped(g, m, m.preempting);
  }

  /** Returns the G, not yet queued, if it has yielded and the M still has its P. */
  private @Nullable Goroutine requeueIfRunnable(Goroutine g) {
    boolean preempted = m.preempting;
    m.preempting = false;
    if (!finishRun(g)) {
      m.monitorWaiters.noteIfWaiting(g);
    } else if (!m.holding) {
      putShared(g, preempted); // this M looks at the queues as it goes idle, so it wakes no other
    } else if (preempted) {
      m.processor.slices++;
      putShared(g, preempted);
      scheduler.spinners.wakeOne();
    } else if (!scheduler.wakeUps.divertIfDemoted(g)) {
      return putBack(g);
    }
    return null;
  }

  /** Returns whether the G is runnable again, and so this M's to queue. */
  private boolean finishRun(Goroutine g) {
    if (VirtualThreads.isTerminated(g.thread)) {
      scheduler.census.countExit(m);
      return false; // it stays active, so that a late submission queues nothing
    }
    boolean runnable = g.finishRun();
    if (runnable) {
      scheduler.probes.requeued(g, m, VirtualThreads.hasYielded(g.thread));
    } else {
      scheduler.wakeUps.blocked(g);
    }
    return runnable;
  }

  /** The G yielded of its own accord, or its wake-up came before it had parked. */
  private @Nullable Goroutine putBack(Goroutine g) {
    if (VirtualThreads.hasYielded(g.thread)) {
      return g;
    }
    if (m.processor.queue.putNext(g)) {
      scheduler.findHelp();
    }
    return null;
  }

  private void putShared(Goroutine g, boolean preempted) {
    if (preempted) {
      scheduler.wakeUps.putPreempted(g);
    } else {
      scheduler.global.put(g);
    }
  }

  /** Runs nothing else until the locked G has a P again. Returns false if it has exited instead. */
  private boolean waitForLocked(Goroutine g) {
    m.preempting = false;
    boolean exited = VirtualThreads.isTerminated(g.thread);
    if (finishRun(g)) {
      scheduler.global.put(g);
    }
    if (!m.dedicated) {
      m.handOffProcessor();
    }
    if (!exited) {
      m.awaitOffer();
    }
    return !exited;
  }
}
