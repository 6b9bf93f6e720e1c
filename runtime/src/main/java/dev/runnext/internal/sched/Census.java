package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts the Gs that start and end, in stripes so that Ms share no cache line. */
final class Census {
  private static final int STRIPES = 128;

  /** Longs from one stripe to the next: two cache lines. */
  private static final int SPACING = 16;

  private static final int STARTS = 0;
  private static final int EXITS = 1;

  private final AtomicLongArray counts = new AtomicLongArray(STRIPES * SPACING);

  void countStart() {
    count(Carriers.current() instanceof Machine m ? m.id : 0, STARTS);
  }

  void countExit(Machine m) {
    count(m.id, EXITS);
  }

  long started() {
    return sum(STARTS);
  }

  /** Exits are read first, so the result is never too low. */
  long live() {
    long exits = sum(EXITS);
    return started() - exits;
  }

  private void count(int stripe, int what) {
    counts.getAndIncrement(stripe % STRIPES * SPACING + what);
  }

  private long sum(int what) {
    long sum = 0;
    for (int stripe = 0; stripe < STRIPES; stripe++) {
      sum += counts.get(stripe * SPACING + what);
    }
    return sum;
  }
}
