package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Tests for stack before a G enters the scheduler, where an overflow halfway through would strand a
 * P or a G. The JVM's reserved stack, which guards an OS thread there, is not for virtual threads.
 */
public final class Headroom {
  /**
   * A wake-up was left unfinished for lack of stack, and is sysmon's to finish. It is a field
   * because its writer may have no room for a call.
   */
  @SuppressWarnings("NonFinalStaticField")
  public static volatile boolean ranOut;

  private static volatile @Nullable Runnable remedy;

  private Headroom() {}

  /** Names what else sysmon must do after {@link #ranOut}, besides waking an M. */
  public static void onRunningOut(Runnable wakeUps) {
    remedy = wakeUps;
  }

  /** Whether a page of stack is left: twice what the deepest path needs when interpreted. */
  public static boolean isAvailable() {
    try {
      demand();
      return true;
    } catch (StackOverflowError e) {
      return false;
    }
  }

  /**
   * The agent gives this method {@link #locals} local variables. Compiled, it has no such frame,
   * but still touches the page that one would reach, in case it is deoptimised in its call. That
   * takes a few nanoseconds, where a recursion as deep takes hundreds.
   */
  @DontInline
  public static void demand() {
    call();
  }

  @DontInline
  static void call() {}

  public static int locals() {
    return Carriers.pageSize() / Long.BYTES;
  }

  /** For sysmon. */
  static void finishWakeUps(Scheduler scheduler) {
    if (ranOut) {
      ranOut = false;
      scheduler.findHelp();
      Runnable wakeUps = remedy;
      try {
        if (wakeUps != null) {
          wakeUps.run();
        }
      } catch (OutOfMemoryError e) {
        ranOut = true;
      }
    }
  }
}
