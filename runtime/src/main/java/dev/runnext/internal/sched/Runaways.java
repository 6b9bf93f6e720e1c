package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import jdk.internal.vm.annotation.DontInline;

/**
 * The Ms whose P sysmon has taken while they still run a G. Sysmon keeps asking those that are not
 * blocked to yield, since each is a running thread beyond gomaxprocs.
 */
final class Runaways {
  private final Scheduler scheduler;
  private final Preemptor preemptor;

  /** With the time of the retake. */
  private final Map<Machine, Long> machines = new HashMap<>();

  /** Those that are not blocked, as last seen. */
  private final List<Machine> running = new ArrayList<>();

  private long recalledAt;

  Runaways(Scheduler scheduler, Preemptor preemptor) {
    this.scheduler = scheduler;
    this.preemptor = preemptor;
  }

  int running() {
    return running.size();
  }

  boolean isAnyRequestPending() {
    for (int i = 0; i < running.size(); i++) {
      if (running.get(i).requested) {
        return true;
      }
    }
    return false;
  }

  void add(Machine m, long now) {
    if (machines.put(m, now) == null && !m.isBlocked()) {
      running.add(m);
    }
  }

  /** Whether there is a running one for every P. Looks afresh before it says yes. */
  boolean areCrowding(long now) {
    if (running() >= scheduler.gomaxprocs() && now - recalledAt >= Clock.MILLISECOND) {
      review(now, /* ask= */ false);
    }
    return running() >= scheduler.gomaxprocs();
  }

  /** Acts once a slice: there may be thousands, and a refused yield costs its G a stack walk. */
  void recall(long now) {
    if (now - recalledAt >= Retaker.SLICE) {
      if (!machines.isEmpty()) { // an iterator would cost a full heap a collection
        review(now, /* ask= */ true);
      }
      recalledAt = now;
    }
  }

  @DontInline
  private void review(long now, boolean ask) {
    // While idle Ps make up for them, they harm nobody, and arming would only cost recompilation.
    boolean harmful = running() > scheduler.idle.processorCount();
    running.clear();
    for (Iterator<Map.Entry<Machine, Long>> all = machines.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<Machine, Long> entry = all.next();
      Machine m = entry.getKey();
      Goroutine g = m.current;
      if (m.hasLent() || g == null || m.dedicated) {
        all.remove();
      } else if (!m.isBlocked()) {
        running.add(m);
        if (ask) {
          long since = Math.max(entry.getValue(), recalledAt);
          m.charge(g, now - since);
          ask(m, harmful && entry.getValue() < recalledAt);
        }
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
