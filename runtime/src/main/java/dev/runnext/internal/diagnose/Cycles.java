package dev.runnext.internal.diagnose;

import dev.runnext.internal.jdk.Locks;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.manage.Deadlocks;
import dev.runnext.internal.sched.Goroutine;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Words the deadlocks. */
final class Cycles {
  private Cycles() {}

  static List<String> describe(List<Goroutine> all) {
    List<Thread> waiters = all.stream().map(Goroutine::thread).filter(Cycles::isCandidate).toList();
    return Deadlocks.including(waiters).stream().map(Cycles::describeCycle).toList();
  }

  /** The search has the adopted threads already. */
  private static boolean isCandidate(Thread thread) {
    return ThreadLink.of(thread) == null
        && (thread.getState() == Thread.State.BLOCKED
            || Locks.owner(LockSupport.getBlocker(thread)) != null);
  }

  private static String describeCycle(List<Thread> cycle) {
    StringBuilder text = new StringBuilder("A cycle of " + Words.count(cycle.size(), "thread"));
    text.append(":\n");
    for (int i = 0; i < cycle.size(); i++) {
      Thread waiter = cycle.get(i);
      String lock = waiter.getState() == Thread.State.BLOCKED ? "a monitor" : "a lock";
      text.append("  " + Words.label(waiter) + " waits for " + lock + " held by ");
      text.append(Words.label(cycle.get((i + 1) % cycle.size()))).append('\n');
      text.append(Stack.describe(Stack.of(waiter.getStackTrace()).path()));
    }
    return text.toString();
  }
}
