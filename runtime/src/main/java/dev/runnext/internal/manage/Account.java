package dev.runnext.internal.manage;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
import org.jspecify.annotations.Nullable;

/**
 * The exact use of one resource by one G: the sum of what its Ms' counters gained during its runs.
 * Once the account is published, only the M that runs the G writes to it.
 */
final class Account {
  private final Resource resource;
  private final Thread hidden;
  private volatile long finishedRuns;

  /** The M of the present run. It is set after {@link #start}, and cleared before the sum grows. */
  private volatile @Nullable Thread carrier;

  private volatile long start;

  /** Opens with the given balance, in the middle of a run if there is one. */
  Account(Resource resource, Thread hidden, long balance) {
    this.resource = resource;
    this.hidden = hidden;
    this.finishedRuns = balance;
    Thread m = VirtualThreads.carrier(hidden);
    if (m != null) {
      runStarts(m);
    }
  }

  /** Whether the G is in a run that began just as the account was published, or is ending one. */
  boolean missesPresentRun() {
    Thread m = VirtualThreads.carrier(hidden);
    return m != null && carrier != m;
  }

  void runStarts(Thread m) {
    start = resource.countedByJvm(m);
    carrier = m;
  }

  void runEnds() {
    Thread m = carrier;
    carrier = null;
    if (m == Carriers.current()) {
      long sum = finishedRuns + resource.countedByJvm(m) - start;
      finishedRuns = sum;
    }
  }

  /** Never too high, but too low if the G starts or ends a run meanwhile. */
  long read() {
    long finished = finishedRuns;
    Thread m = carrier;
    long from = start;
    if (m == null) {
      return finished;
    }
    long now = resource.countedByJvm(m);
    boolean sameRun = VirtualThreads.carrier(hidden) == m && carrier == m && start == from;
    return sameRun ? finished + Math.max(now - from, 0) : finished;
  }
}
