package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sysmon's look at the running Ps. It takes the P of an M that is blocked, and ends a slice that
 * has run out while other work waits: first it asks, then has checks armed, then retakes.
 */
final class Retaker {
  /** Go's value. */
  static final long SLICE = 10 * Clock.MILLISECOND;

  /** An armed check in a hot loop answers well within this. */
  private static final long ARM_AFTER = Clock.MILLISECOND;

  private static final long RETAKE_AFTER = SLICE;

  /**
   * The wait once there is a runaway for every P. Arming soon brings those back, and each retake
   * until then would only add a running thread.
   */
  private static final long RETAKE_AFTER_WHEN_CROWDED = 5 * SLICE;

  private static final long FIRST_FOLLOW_UP = 100 * Clock.MICROSECOND;
  private static final long LAST_FOLLOW_UP = 2 * Clock.MILLISECOND;

  private final Scheduler scheduler;
  private final Preemptor preemptor;
  private final List<Observation> observations = new ArrayList<>();
  private final Runaways runaways;

  // The findings of the present round.
  private long nextLook;
  private boolean requestsPending;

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
    this.runaways = new Runaways(preemptor);
  }

  /** When a slice or a request next needs attention. */
  long nextLook() {
    return nextLook;
  }

  boolean hasRunaways() {
    return runaways.running() > 0;
  }

  /** Returns whether it took the P of a blocked M. */
  boolean inspect(long now) {
    nextLook = Clock.NEVER;
    requestsPending = false;
    boolean retook = false;
    for (Processor p : scheduler.allProcessors) {
      if (p.id == observations.size()) {
        observations.add(new Observation());
      }
      retook |= inspect(p, observations.get(p.id), now);
    }
    runaways.recall(now);
    preemptor.setRequestsPending(requestsPending || hasRunaways());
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
    if (m.hasLent() && m.isBlocked()) {
      if (isWorthHandingOff(p, m, seen, now)) {
        return retake(p, m);
      }
    } else {
      seen.blockedSeenAt = Clock.NEVER;
    }
    long sliceEnd = seen.sliceSeenAt + SLICE;
    if (now < sliceEnd) {
      nextLook = Math.min(nextLook, sliceEnd);
    } else if (isWanted(p)) {
      endSlice(p, m, seen, now);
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
    boolean othersAreFree = scheduler.spinners.count() + scheduler.idle.processorCount() > 0;
    return !p.queue.isEmpty() || !othersAreFree || now - seen.blockedSeenAt >= SLICE;
  }

  private boolean isWanted(Processor p) {
    return !p.queue.isEmpty()
        || !scheduler.global.isEmpty()
        || p.timers.earliest() <= Clock.now()
        || p.id >= scheduler.gomaxprocs();
  }

  private void endSlice(Processor p, Machine m, Observation seen, long now) {
    if (seen.requestedAt == Clock.NEVER) {
      seen.requestedAt = now;
      m.request();
    }
    long waited = now - seen.requestedAt;
    boolean crowded = runaways.running() >= scheduler.gomaxprocs();
    if (m.refused || waited >= (crowded ? RETAKE_AFTER_WHEN_CROWDED : RETAKE_AFTER)) {
      retake(p, m);
    } else if (waited >= ARM_AFTER && m.owesYield()) {
      preemptor.pursue(m);
    }
    requestsPending = true;
    nextLook = Math.min(nextLook, now + Math.clamp(waited, FIRST_FOLLOW_UP, LAST_FOLLOW_UP));
  }

  private boolean retake(Processor p, Machine m) {
    // Listed first: if that runs out of memory, the M has lost nothing.
    runaways.add(m);
    boolean taken = m.retake(p);
    if (taken) {
      scheduler.spinners.handOff(p);
    }
    return taken;
  }
}
