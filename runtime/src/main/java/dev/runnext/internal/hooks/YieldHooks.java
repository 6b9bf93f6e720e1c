package dev.runnext.internal.hooks;

import dev.runnext.internal.sched.Yields;

/** Spares a needless {@code Thread.yield}, and adds one where a thread never has to wait. */
public final class YieldHooks {
  private YieldHooks() {}

  public static boolean yieldsToNobody() {
    return Yields.yieldsToNobody();
  }

  /** In place of a yield to nobody. */
  public static void stay() {}

  public static void beforeInput() {
    Yields.beforeInput();
  }
}
