package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.ThreadSnapshot;
import dev.runnext.internal.jdk.VirtualThreads;
import org.jspecify.annotations.Nullable;

/**
 * Takes {@link ThreadSnapshot}s of Gs. One that tries to mount or unmount meanwhile is held up with
 * its M, so a G is taken while it is held unmounted, or after it has stayed on its M for a while.
 */
public final class Stacks {
  private static final long SETTLING_TIME = Clock.MILLISECOND;

  private Stacks() {}

  /** Returns null if the thread has ended, or is running. */
  public static @Nullable ThreadSnapshot ifAtRest(Thread thread) {
    if (Goroutine.of(thread) == null || thread == Thread.currentThread()) {
      return atOnce(thread);
    }
    if (VirtualThreads.carrier(thread) instanceof Machine m) {
      return !m.hasLent() && m.isBlocked() ? atOnce(thread) : null;
    }
    return Release.CURRENT.snapshotUnmounted(thread);
  }

  /** Returns null if the thread has ended or not begun. A running one takes a millisecond. */
  public static @Nullable ThreadSnapshot of(Thread thread) {
    ThreadSnapshot snapshot = ifAtRest(thread);
    while (snapshot == null && Goroutine.of(thread) != null && VirtualThreads.hasStack(thread)) {
      snapshot = staysMounted(thread) ? atOnce(thread) : ifAtRest(thread);
    }
    return snapshot;
  }

  /** Returns null if the thread has ended. */
  public static @Nullable ThreadSnapshot atOnce(Thread thread) {
    Headroom.demand(); // an overflow halfway would leave the thread held for good
    Yields.forbid(); // snapshots take turns, and the next may be holding a G that an M waits for
    try {
      return ThreadSnapshot.of(thread);
    } finally {
      Yields.allow();
    }
  }

  private static boolean staysMounted(Thread thread) {
    if (!(VirtualThreads.carrier(thread) instanceof Machine m)) {
      return false;
    }
    int run = m.runs;
    for (long end = Clock.after(SETTLING_TIME); Clock.now() < end; ) {
      Carriers.pause(SETTLING_TIME / 10);
      if (VirtualThreads.carrier(thread) != m || m.runs != run) {
        return false;
      }
    }
    return true;
  }
}
