package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Checks the scheduler's invariants while it runs. One look can catch a P or a G on its way from
 * one place to another, so a fault is what every one of many looks finds.
 */
public final class Audit {
  private static final int LOOKS = 3000;

  private enum Fault {
    PROCESSOR_WITH_TWO_OWNERS,
    PROCESSOR_WITH_NO_OWNER,
    GOROUTINE_IN_NO_QUEUE,
    GOROUTINE_QUEUED_TWICE,
    GOROUTINE_ON_TWO_MACHINES
  }

  private final Scheduler scheduler;
  private final Set<Fault> found = EnumSet.noneOf(Fault.class);

  private Audit(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Returns the names of the faults. The supplier must list every live G. */
  public static List<String> faults(Scheduler scheduler, Supplier<List<Goroutine>> goroutines) {
    return faults(scheduler, goroutines, LOOKS);
  }

  static List<String> faults(Scheduler scheduler, Supplier<List<Goroutine>> goroutines, int looks) {
    Set<Fault> lasting = EnumSet.allOf(Fault.class);
    for (int look = 0; look < looks && !lasting.isEmpty(); look++) {
      Audit audit = new Audit(scheduler);
      audit.countGoroutines(goroutines.get());
      Carriers.pin();
      try {
        audit.countOwners();
        lasting.retainAll(audit.found);
        if (!lasting.isEmpty()) {
          Carriers.pause(Clock.MILLISECOND);
        }
      } finally {
        Carriers.unpin();
      }
    }
    return lasting.stream().map(Fault::name).toList();
  }

  private void countGoroutines(List<Goroutine> all) {
    int surplus = 0;
    for (int length : scheduler.queueLengths()) {
      surplus += length;
    }
    for (Goroutine g : all) {
      surplus -= VirtualThreads.isRunnable(g.thread) || g.isQueuedInPlace() ? 1 : 0;
    }
    if (surplus != 0) {
      found.add(surplus < 0 ? Fault.GOROUTINE_IN_NO_QUEUE : Fault.GOROUTINE_QUEUED_TWICE);
    }
  }

  private void countOwners() {
    List<Processor> owned = scheduler.idle.listProcessors();
    List<Goroutine> running = new ArrayList<>();
    for (Machine m : scheduler.machines.list()) {
      if (m.holding || m.hasLent()) {
        owned.add(m.processor);
      }
      Goroutine g = m.current;
      if (g != null && running.contains(g)) {
        found.add(Fault.GOROUTINE_ON_TWO_MACHINES);
      } else if (g != null) {
        running.add(g);
      }
    }
    for (Processor p : scheduler.processors) {
      if (!owned.remove(p)) {
        found.add(Fault.PROCESSOR_WITH_NO_OWNER);
      } else if (owned.contains(p)) {
        found.add(Fault.PROCESSOR_WITH_TWO_OWNERS);
      }
    }
  }
}
