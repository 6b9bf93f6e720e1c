package dev.runnext.internal.sched;

import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;

/**
 * The Ms whose P sysmon has taken while they still run a G. Sysmon keeps asking those that are not
 * blocked to yield, since each is a running thread beyond gomaxprocs.
 */
final class Runaways {
  private final Preemptor preemptor;
  private final Set<Machine> machines = new HashSet<>();
  private int running;
  private long recalledAt;

  Runaways(Preemptor preemptor) {
    this.preemptor = preemptor;
  }

  /** How many are not blocked, as last seen. */
  int running() {
    return running;
  }

  void add(Machine m) {
    if (machines.add(m) && !m.isBlocked()) {
      running++;
    }
  }

  /** Acts once a slice: there may be thousands, and a refused yield costs its G a stack walk. */
  void recall(long now) {
    if (now - recalledAt < Retaker.SLICE) {
      return;
    }
    recalledAt = now;
    running = 0;
    for (Iterator<Machine> all = machines.iterator(); all.hasNext(); ) {
      Machine m = all.next();
      if (m.hasLent() || m.current == null) {
        all.remove();
      } else if (!m.isBlocked()) {
        running++;
        if (m.owesYield()) {
          preemptor.pursue(m);
        }
        m.request();
      }
    }
  }
}
