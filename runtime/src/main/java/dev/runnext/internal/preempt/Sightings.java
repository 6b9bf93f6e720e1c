package dev.runnext.internal.preempt;

import dev.runnext.internal.sched.Clock;

/**
 * Tells a hog from an M that has only lost its CPU to the OS. Neither answers a request, but that M
 * is gone after a sample or two. On one sample's word, a loaded server with no hogs had its hottest
 * code recompiled about once a second, and took half as long again to warm up.
 */
final class Sightings {
  static final int NEEDED = 4;

  /** Above the pace at which sysmon asks a G that it has retaken. */
  static final long LONGEST_GAP = 25 * Clock.MILLISECOND;

  /** One sample can take this long, among runaways or in a loop with no safepoint poll. */
  static final long LONGEST_DOUBT = 6 * Clock.MILLISECOND;

  private int inARow;
  private long lastAt;

  /** Counts a sample of a G that has not yielded, and returns whether it is worth recompiling. */
  boolean confirm(long now, long pursuedSince) {
    inARow = now - lastAt <= LONGEST_GAP ? Math.min(inARow + 1, NEEDED) : 1;
    lastAt = now;
    return inARow == NEEDED || now - pursuedSince >= LONGEST_DOUBT;
  }
}
