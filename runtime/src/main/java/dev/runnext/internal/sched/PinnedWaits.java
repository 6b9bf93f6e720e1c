package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.ThreadLink;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Takes an adopted thread off the scheduler if too many of its waits hold an M, which happens where
 * monitors pin. Such a wait costs all that a platform thread's does, and a handoff besides, while a
 * wait that unmounts costs next to nothing. So each thread has a debt, counted in a platform
 * thread's waits: a pinned wait adds to it, and each run pays one off.
 */
public final class PinnedWaits {
  /** One OS thread is woken to take the P, and this one may have to sleep again to get it back. */
  private static final int HANDOFF = 2;

  /** The P also stands still until sysmon has looked twice. */
  private static final int RETAKE = 8;

  /** Leaving is for life, so a few waits, as for a class or a lazy singleton, must not do it. */
  private static final int LIMIT = 32;

  private PinnedWaits() {}

  /** For the G itself, as it is about to wait. */
  static void noteHandoff(Machine m) {
    charge(m, HANDOFF);
    leaveIfDue(m);
  }

  /** Whether an M that is blocked on a monitor now is most likely not waiting for a class. */
  static boolean areOnApplicationMonitors() {
    return Release.CURRENT.monitorsPin() && !ClassLoading.isUnderWay();
  }

  /** For sysmon. The G is blocked, and leaves when it next waits. */
  static void noteRetake(Machine m) {
    charge(m, RETAKE);
  }

  @ForceInline
  public static void leaveIfDue() {
    Machine m = Machine.ofCurrentGoroutine();
    if (m != null) {
      leaveIfDue(m);
    }
  }

  /** Whether this is why a G that has left the scheduler did. */
  public static boolean wereTooMany(Goroutine g) {
    Usage usage = g.usage;
    return usage != null && usage.pinnedDebt >= LIMIT;
  }

  /** Whether the caller, which has failed to unmount, would not have tried without the agent. */
  public static boolean isAgentsDoing() {
    return ThreadLink.ofRunning(Thread.currentThread()) != null
        || (Carriers.current() instanceof Machine m && (m.preempting || m.endingInputTurn));
  }

  private static void leaveIfDue(Machine m) {
    Goroutine g = m.current;
    if (g != null && wereTooMany(g)) {
      Syscalls.leaveScheduler(m);
    }
  }

  private static void charge(Machine m, int cost) {
    Goroutine g = m.current;
    if (Release.CURRENT.monitorsPin() && g != null && ThreadLink.ofRunning(g.thread) != null) {
      try {
        g.usage().pinnedDebt += cost;
      } catch (OutOfMemoryError e) {
        // The thread stays, which is only slower.
      }
    }
  }

  /** For the M that is about to run the G. */
  static void noteRun(Usage usage) {
    if (usage.pinnedDebt > 0) {
      usage.pinnedDebt--;
    }
  }
}
