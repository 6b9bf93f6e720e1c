package dev.runnext.internal.diagnose;

import dev.runnext.internal.sched.Audit;
import dev.runnext.internal.sched.Scheduler;
import java.util.List;

/** Gives the scheduler's {@link Audit} the list of Gs that it lacks. */
public final class Audits {
  private Audits() {}

  /** Finds nothing if the JDK has been told not to track threads. */
  public static List<String> faults(Scheduler scheduler) {
    return Goroutines.areAllTracked()
        ? Audit.faults(scheduler, () -> Goroutines.all(scheduler))
        : List.of();
  }
}
