package dev.runnext.internal.trace;

import dev.runnext.internal.sched.Clock;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Notices GC pauses by polling the collectors' totals. Their notifications would bring times from a
 * clock whose origin the JVM does not publish. Use it only where java.management exists.
 */
final class GcClock {
  /** The totals are in whole milliseconds, so a pause that adds nothing counts as half of one. */
  private static final long SHORTEST_PAUSE = Clock.MILLISECOND / 2;

  private final List<GarbageCollectorMXBean> collectors = new ArrayList<>();
  private long pauses;
  private long millis;

  GcClock(Module management) {
    GcClock.class.getModule().addReads(management);
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah have a second bean for their concurrent work.
      if (!collector.getName().endsWith("Cycles")) {
        collectors.add(collector);
      }
    }
  }

  /** In nanoseconds. */
  long pausedSinceLastCall() {
    long pausesNow = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      pausesNow += collector.getCollectionCount();
    }
    if (pausesNow == pauses) {
      return 0;
    }
    long before = millis;
    pauses = pausesNow;
    millis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      millis += collector.getCollectionTime();
    }
    return Math.max(SHORTEST_PAUSE, (millis - before) * Clock.MILLISECOND);
  }
}
