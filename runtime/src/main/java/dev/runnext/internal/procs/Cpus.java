package dev.runnext.internal.procs;

import dev.runnext.internal.sched.Scheduler;

/** What the process may use of the machine's CPUs, and the number of Ps that follows from it. */
interface Cpus {
  /** The JVM's count: the lower of {@link #usable} and the cgroup's quota, rounded up. */
  int available();

  /** Whether a cgroup has a CPU quota for the process. The first call is slow. */
  boolean hasQuota();

  /** The CPUs on which the process may run, whatever its quota. */
  int usable();

  /**
   * Go's rule differs from the JVM's only in that a quota never brings the count below two, so that
   * one busy goroutine does not hold up all the others. Any count but one needs no second look.
   */
  default int procs() {
    int available = available();
    if (available == 1 && usable() > 1 && hasQuota()) {
      return 2;
    }
    return Math.min(available, Scheduler.MAX_PROCESSORS);
  }
}
