package dev.runnext.internal.preempt;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.LazyThread;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Preemptor;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Arms checks in the code of Gs that do not answer a request to yield: it samples the stack, arms
 * the cheapest site there that it has not tried, and waits to see whether that was enough. Sampling
 * and arming wait for safepoint polls, which is why this has a thread apart from sysmon.
 */
public final class Armer implements Preemptor, Runnable {
  /** The time that an armed site has to answer before the next is tried. */
  private static final long PATIENCE = 2 * Clock.MILLISECOND;

  /** The same before arming the tightest loop, which can lose most of its speed. */
  private static final long PATIENCE_BEFORE_COSTLY = 15 * Clock.MILLISECOND;

  /** Sampling slows down to this for a G in which there is nothing left to arm. */
  private static final long RAREST_SAMPLE = 250 * Clock.MILLISECOND;

  /** A deep stack is worked through in about this many steps. */
  private static final int STEPS = 4;

  private static volatile @Nullable Thread sampler;

  private final ArmedSites sites = new ArmedSites();
  private final Sightings sightings = new Sightings();
  private final Map<Machine, Pursuit> pursuits = new ConcurrentHashMap<>();
  private final LazyThread thread = new LazyThread("armer", this);

  /** The effort to stop one run of one G. */
  private static final class Pursuit {
    final int run;
    final long startedAt = Clock.now();
    long nextSampleAt;

    /** Sysmon writes it. */
    volatile boolean pressing;

    Pursuit(int run) {
      this.run = run;
    }
  }

  public static boolean isCaller() {
    return Thread.currentThread() == sampler;
  }

  @Override
  public void setRequestsPending(boolean pending) {
    sites.raise(pending);
  }

  @Override
  public void pursue(Machine m, boolean pressing) {
    try {
      startPursuit(m, pressing);
    } catch (OutOfMemoryError e) {
      // The heap is full. Sysmon retakes instead.
    }
  }

  private void startPursuit(Machine m, boolean pressing) {
    Pursuit known = pursuits.get(m);
    Pursuit pursuit = known != null ? known : new Pursuit(m.runs());
    pursuit.pressing = pressing;
    if (known == null) {
      pursuits.put(m, pursuit);
      thread.unpark();
    }
    thread.tryStart();
  }

  @Override
  public void run() {
    sampler = Thread.currentThread();
    while (true) {
      long next;
      try {
        next = Math.min(advancePursuits(), sites.review(Clock.now()));
      } catch (VirtualMachineError | LinkageError e) {
        next = Clock.now() + RAREST_SAMPLE; // the heap is full; until then, sysmon retakes instead
      }
      Carriers.park(next == Clock.NEVER ? 0 : Math.max(1, next - Clock.now()));
    }
  }

  private long advancePursuits() {
    long next = Clock.NEVER;
    for (Iterator<Map.Entry<Machine, Pursuit>> all = pursuits.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<Machine, Pursuit> entry = all.next();
      Pursuit pursuit = entry.getValue();
      if (Clock.now() >= pursuit.nextSampleAt && !sample(entry.getKey(), pursuit)) {
        all.remove();
      } else {
        next = Math.min(next, pursuit.nextSampleAt);
      }
    }
    return next;
  }

  /** Returns false if the pursuit is over. */
  private boolean sample(Machine m, Pursuit pursuit) {
    Thread running = m.runningThread();
    if (running == null || !isUnanswered(m, pursuit)) {
      return false;
    }
    Candidates candidates = Candidates.of(running.getStackTrace());
    if (!isUnanswered(m, pursuit)) {
      return false;
    }
    pursuit.nextSampleAt = armNext(candidates, pursuit);
    if (candidates.areExhausted(Clock.now() - PATIENCE)) {
      m.markUnarmable(pursuit.run);
    }
    return true;
  }

  private static boolean isUnanswered(Machine m, Pursuit pursuit) {
    return m.owesYield() && m.runs() == pursuit.run;
  }

  /** Returns when to look again. The sites keep the time, so Gs in the same code share a pace. */
  private long armNext(Candidates candidates, Pursuit pursuit) {
    long startedAt = pursuit.startedAt;
    List<Site> list = candidates.sites();
    long now = Clock.now();
    long lastArmedAt = 0;
    int first = 0;
    for (; first < list.size() && list.get(first).armed; first++) {
      lastArmedAt = Math.max(lastArmedAt, list.get(first).changedAt);
    }
    if (first == list.size()) {
      return now + Math.clamp(now - startedAt, PATIENCE, RAREST_SAMPLE);
    }
    // With no cheaper site to wait for, there is nothing to be patient about.
    long due =
        first >= candidates.cheap() && first > 0
            ? Math.max(lastArmedAt, startedAt) + PATIENCE_BEFORE_COSTLY
            : lastArmedAt + PATIENCE;
    if (now < due) {
      return due;
    }
    boolean confirmed = sightings.confirm(now, startedAt) || pursuit.pressing;
    int end = Math.min(first + candidates.cheap() / STEPS, candidates.cheap());
    for (Site site : list.subList(first, Math.max(end, first + 1))) {
      if (confirmed || site.isCompiledIn()) {
        sites.arm(site);
      }
    }
    return Clock.now() + (confirmed ? PATIENCE : PATIENCE / 2);
  }
}
