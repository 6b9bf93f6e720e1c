package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.VirtualThreads;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The last few Gs that left one M to wait for a monitor.
 *
 * <p>The JVM reports a freed monitor through one thread of the JDK, which costs two OS wake-ups. It
 * also flags the chosen G, so an M with nothing else to do can see that first and wake the G at
 * once. The JDK's thread still does too; a G that is woken for nothing just blocks again.
 */
final class MonitorWaiters {
  private final @Nullable Goroutine[] recent = new Goroutine[4];
  private int added;

  void noteIfWaiting(Goroutine g) {
    if (VirtualThreads.isWaitingOnMonitor(g.thread)) {
      recent[added++ & (recent.length - 1)] = g;
    }
  }

  /** Returns whether it made a G runnable. */
  boolean wakeChosen() {
    for (int i = 0; added != 0 && i < recent.length; i++) {
      Goroutine g = recent[i];
      if (g != null && VirtualThreads.unblockIfChosen(g.thread)) {
        recent[i] = null;
        g.submit();
        return true;
      }
    }
    return false;
  }

  void clear() {
    Arrays.fill(recent, null);
    added = 0;
  }
}
