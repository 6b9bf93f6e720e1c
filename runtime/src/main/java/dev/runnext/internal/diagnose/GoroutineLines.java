package dev.runnext.internal.diagnose;

import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Scheduler;
import org.jspecify.annotations.Nullable;

/** The G lines of scheddetail. */
public final class GoroutineLines {
  private GoroutineLines() {}

  public static void appendTo(StringBuilder text, Scheduler scheduler) {
    for (Goroutine g : Goroutines.all(scheduler)) {
      Sighting seen = Sighting.of(g);
      if (seen != null) {
        text.append("\n  G").append(g.id()).append(": status=").append(seen.status().code);
        text.append('(').append(seen.status() == Sighting.Status.WAITING ? seen.state() : "");
        text.append(") m=").append(id(seen.machine()));
        text.append(" lockedm=").append(id(seen.lockedTo()));
      }
    }
  }

  static String id(@Nullable Machine m) {
    return m == null ? "nil" : Integer.toString(m.id());
  }
}
