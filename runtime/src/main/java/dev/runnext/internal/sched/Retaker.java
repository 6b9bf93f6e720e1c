package dev.runnext.internal.sched;

import static dev.runnext.internal.sched.Clock.MICROSECOND;
import static dev.runnext.internal.sched.Clock.MILLISECOND;

import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.sched.Probe.Handoff;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Sysmon's look at the running Ps. It takes the P of an M that is blocked, and ends a slice that
 * has run out, or that fresh work is waiting behind: first it asks, then has checks armed, then
 * retakes.
 */
final class Retaker {
  /** Go's value. */
  static final long SLICE = 10 * MILLISECOND;

  /** An armed check in a hot loop answers well within this. */
  private static final long ARM_AFTER = MILLISECOND;

  private static final long RETAKE_AFTER = SLICE;

  /** For fresh work, retaking is quicker than arming, and recompiles nothing. */
  private static final long RETAKE_AFTER_FOR_FRESH_WORK = 300 * MICROSECOND;

  private static final long LONGEST_PATIENCE = 5 * SLICE;

  private static final long FIRST_FOLLOW_UP = 100 * MICROSECOND;
  private static final long LAST_FOLLOW_UP = 2 * MILLISECOND;

  /** Tomcat's and Jetty's default. More Gs than this are a crowd. */
  private static final int LARGEST_POOL = 200;

  private final Scheduler scheduler;
  private final Preemptor preemptor;
  private final List<Observation> observations = new ArrayList<>();
  private final Runaways runaways;
  private final Convoys convoys;

  private long monitorRetakenAt;
  private long monitorPatience;

  // The findings of the present round.
  private long nextLook;
  private int unservedFreshGs;

  /** What earlier rounds saw on one P. */
  private static final class Observation {
    @Nullable Machine machine;
    int slice;
    long sliceSeenAt;
    long requestedAt = Clock.NEVER;
    int call;
    long blockedSeenAt = Clock.NEVER;
  }

  Retaker(Scheduler scheduler, Preemptor preemptor) {
    this.scheduler = scheduler;
    this.preemptor = preemptor;
    this.convoys = new Convoys(scheduler);
    this.runaways = new Runaways(scheduler, preemptor);
  }

  /** When a slice, a request or a hog's timer next needs attention. */
  long nextLook() {
    return nextLook;
  }

  boolean hasRunaways() {
    return runaways.running() > 0;
  }

  /**
   * From any thread: spares the next G the armed checks' slow path. Sysmon's next round raises the
   * flags again for a runaway.
   */
  void requestAnswered() {
    if (!isAnyRequestPending()) {
      preemptor.setRequestsPending(false);
      if (isAnyRequestPending()) {
        preemptor.setRequestsPending(true); // one was made meanwhile
      }
    }
  }

  private boolean isAnyRequestPending() {
    for (Processor p : scheduler.allProcessors) {
      Machine m = p.machine;
      if (m != null && m.requested) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether it took the P of a blocked M. */
  @DontInline
  boolean inspect(long now) {
    nextLook = Clock.NEVER;
    unservedFreshGs = scheduler.freshSharedWork();
    boolean retook = false;
    for (Processor p : scheduler.allProcessors) {
      if (p.id == observations.size()) {
        observations.add(new Observation());
      }
      retook |= inspect(p, observations.get(p.id), now);
    }
    runaways.recall(now);
    preemptor.setRequestsPending(runaways.isAnyRequestPending() || isAnyRequestPending());
    return retook;
  }

  private boolean inspect(Processor p, Observation seen, long now) {
    Machine m = p.machine;
    if (m != seen.machine || p.slices != seen.slice) {
      seen.machine = m;
      seen.slice = p.slices;
      seen.sliceSeenAt = now;
      seen.requestedAt = Clock.NEVER;
      seen.blockedSeenAt = Clock.NEVER;
    }
    if (m == null) {
      return false;
    }
    if (!m.hasLent() || !m.isBlocked()) {
      seen.blockedSeenAt = Clock.NEVER;
    } else if (isWorthHandingOff(p, m, seen, now)) {
      return retake(p, m, now);
    }
    boolean expired = now >= seen.sliceSeenAt + SLICE;
    boolean cut = holdsUpFreshWork(p, now);
    if (cut || (expired && isWanted(p)) || (p.hogsTurn && p.isHogOutOfTurn())) {
      endSlice(p, m, seen, now, cut && !isFreshWorkMoving());
    } else if (!expired) {
      nextLook = Math.min(nextLook, seen.sliceSeenAt + SLICE);
    }
    return false;
  }

  /** Go's rule: the same call in two rounds, unless it is young and the P would have no work. */
  private boolean isWorthHandingOff(Processor p, Machine m, Observation seen, long now) {
    int call = m.syscalls + m.runs;
    if (seen.blockedSeenAt == Clock.NEVER || seen.call != call) {
      seen.call = call;
      seen.blockedSeenAt = now;
      if (isWanted(p)) {
        nextLook = Math.min(nextLook, now + FIRST_FOLLOW_UP);
      }
      return false;
    }
    long blocked = now - seen.blockedSeenAt;
    if (m.syscallDepth == 0 && blocked < patienceWithMonitor(now) && !isHandoffCheap(p, m)) {
      return false;
    }
    return !p.queue.isEmpty() || !scheduler.hasFreeProcessor() || blocked >= SLICE;
  }

  /**
   * A pinned G mostly waits for a class to be loaded, and the next G would wait for the same one.
   * So each such retake makes the next one slower, until they stop.
   */
  private long patienceWithMonitor(long now) {
    return now - monitorRetakenAt > 2 * SLICE ? 0 : monitorPatience;
  }

  /**
   * Patience only saves Ms, and it leaves the Ps standing while the class's loader waits for one.
   * It saves none if an M is idle. Nor is it worth it for a pool of adopted threads, each of which
   * would have had an OS thread anyway: a cold server under load was three times slower for it.
   */
  private boolean isHandoffCheap(Processor p, Machine m) {
    Thread blocked = m.runningThread();
    return scheduler.idle.machineCount() > 0
        || (blocked != null
            && ThreadLink.ofRunning(blocked) != null
            && p.queue.size() + scheduler.freshSharedWork() < LARGEST_POOL
            && scheduler.machines.threadCount() < LARGEST_POOL + scheduler.gomaxprocs());
  }

  private boolean isWanted(Processor p) {
    return !p.queue.isEmpty()
        || scheduler.hasSharedWork()
        || p.timers.earliest() <= Clock.now()
        || p.id >= scheduler.gomaxprocs();
  }

  private boolean holdsUpFreshWork(Processor p, long now) {
    if (!p.isRunningHog() || p.isHogProtected() || scheduler.hasFreeProcessor()) {
      return false;
    }
    long untilTimer = p.timers.earliest() - Clock.now();
    if (untilTimer > 0 && untilTimer < SLICE) {
      nextLook = Math.min(nextLook, now + untilTimer);
    }
    return untilTimer <= 0 || !p.queue.isEmpty() || unservedFreshGs-- > 0;
  }

  /** A P that runs fresh work soon takes the rest too, which is cheaper than another thread. */
  private boolean isFreshWorkMoving() {
    for (Processor p : scheduler.processors) {
      Machine m = p.machine;
      if (m != null && !p.isRunningHog() && !m.isBlocked()) {
        return true;
      }
    }
    return false;
  }

  @DontInline
  private void endSlice(Processor p, Machine m, Observation seen, long now, boolean cut) {
    if (seen.requestedAt == Clock.NEVER) {
      seen.requestedAt = now;
      m.request();
    }
    long waited = now - seen.requestedAt;
    if (cut && waited > 0) {
      // This M may have no CPU. Another hog's M can steal the work sooner than a new one starts.
      scheduler.wakeUps.unmarkCuttable(p);
      scheduler.wakeUps.cutAnyHog();
    }
    boolean crowded = waited > 0 && runaways.areCrowding(now);
    if (m.refused || waited >= patience(m, cut, crowded)) {
      retake(p, m, now);
    } else if (waited >= ARM_AFTER && m.owesYield()) {
      preemptor.pursue(m, /* pressing= */ crowded);
    }
    nextLook = Math.min(nextLook, now + Math.clamp(waited, FIRST_FOLLOW_UP, LAST_FOLLOW_UP));
  }

  /** With a runaway for every P, arming is the better cure: a retake only adds one more. */
  private long patience(Machine m, boolean cut, boolean crowded) {
    if (!crowded) {
      return cut ? RETAKE_AFTER_FOR_FRESH_WORK : RETAKE_AFTER;
    }
    if (m.isUnarmable()) {
      return cut ? SLICE / 2 : RETAKE_AFTER;
    }
    long perProcessor = runaways.running() / scheduler.gomaxprocs();
    return cut ? Math.min(perProcessor * SLICE, LONGEST_PATIENCE) : LONGEST_PATIENCE;
  }

  @DontInline
  boolean retake(Processor p, Machine m, long now) {
    if (!m.retake(p)) {
      return false;
    }
    runaways.add(m, now);
    Handoff why = reason(m);
    if (why == Handoff.PINNED_MONITOR && PinnedWaits.areOnApplicationMonitors()) {
      PinnedWaits.noteRetake(m);
    } else if (why == Handoff.PINNED_MONITOR) {
      monitorPatience = Math.clamp(2 * patienceWithMonitor(now), SLICE / 4, SLICE);
      monitorRetakenAt = now;
    }
    if (why != Handoff.SYSCALL && m.firstRun) {
      convoys.noteRetake(p, now);
    }
    scheduler.probes.handedOff(m, p, why);
    scheduler.wakeUps.unmarkCuttable(p);
    scheduler.spinners.handOff(p);
    Goroutine g = m.current;
    if (g != null && m.getState() == Thread.State.BLOCKED) {
      scheduler.wakeUps.lockHolders.note(g);
    }
    return true;
  }

  static Handoff reason(Machine m) {
    if (m.isBlocked()) {
      return m.syscallDepth > 0 ? Handoff.SYSCALL : Handoff.PINNED_MONITOR;
    }
    return m.refused ? Handoff.CANNOT_YIELD : Handoff.UNANSWERED;
  }
}
