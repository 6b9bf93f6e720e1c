package dev.runnext.internal.sched;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The Ms whose P sysmon has taken while they still run a G. Sysmon keeps asking those that are not
 * blocked to yield, since each is a running thread beyond gomaxprocs.
 */
final class Runaways {
  private final Scheduler scheduler;
  private final Preemptor preemptor;

  /** The lists link the Ms' own entries, so that a retake works in a full heap. */
  static final class Entry {
    private final Machine m;
    private boolean listed;
    private long retakenAt;
    private @Nullable Entry next;
    private @Nullable Entry nextRunning;

    Entry(Machine m) {
      this.m = m;
    }
  }

  private @Nullable Entry first;

  // Those that are not blocked, as last seen.
  private @Nullable Entry firstRunning;
  private int running;

  private long recalledAt;

  Runaways(Scheduler scheduler, Preemptor preemptor) {
    this.scheduler = scheduler;
    this.preemptor = preemptor;
  }

  int running() {
    return running;
  }

  boolean isAnyRequestPending() {
    for (Entry entry = firstRunning; entry != null; entry = entry.nextRunning) {
      if (entry.m.requested) {
        return true;
      }
    }
    return false;
  }

  void add(Machine m, long now) {
    Entry entry = m.asRunaway;
    entry.retakenAt = now;
    if (!entry.listed) {
      list(entry);
    }
  }

  /** Whether there is a running one for every P. Looks afresh before it says yes. */
  boolean areCrowding(long now) {
    if (running() >= scheduler.gomaxprocs() && now - recalledAt >= Clock.MILLISECOND) {
      review();
    }
    return running() >= scheduler.gomaxprocs();
  }

  /** Acts once a slice: there may be thousands, and a refused yield costs its G a stack walk. */
  void recall(long now) {
    if (now - recalledAt >= Retaker.SLICE) {
      // While idle Ps make up for them, they harm nobody, and arming would only cost recompilation.
      boolean harmful = running() > scheduler.idle.processorCount();
      review();
      askAll(now, harmful);
      recalledAt = now;
    }
  }

  /** Builds both lists anew. It calls nothing that can throw, which would drop the rest. */
  @DontInline
  private void review() {
    Entry following = first;
    first = null;
    firstRunning = null;
    running = 0;
    for (Entry entry = following; entry != null; entry = following) {
      following = entry.next;
      entry.listed = false;
      entry.next = null;
      entry.nextRunning = null;
      Machine m = entry.m;
      if (!m.hasLent() && m.current != null && !m.dedicated) {
        list(entry);
      }
    }
  }

  private void list(Entry entry) {
    entry.listed = true;
    entry.next = first;
    first = entry;
    if (!entry.m.isBlocked()) {
      entry.nextRunning = firstRunning;
      firstRunning = entry;
      running++;
    }
  }

  @DontInline
  private void askAll(long now, boolean harmful) {
    for (Entry entry = firstRunning; entry != null; entry = entry.nextRunning) {
      Goroutine g = entry.m.current;
      if (g != null) {
        entry.m.charge(g, now - Math.max(entry.retakenAt, recalledAt));
        ask(entry.m, harmful && entry.retakenAt < recalledAt);
      }
    }
  }

  private void ask(Machine m, boolean arm) {
    if (arm && m.owesYield()) {
      preemptor.pursue(m, /* pressing= */ true);
    }
    m.request();
  }
}
