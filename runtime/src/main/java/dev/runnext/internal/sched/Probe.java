package dev.runnext.internal.sched;

/**
 * Hears what the scheduler does. The calls come from inside the scheduler, on Ms, sysmon and pinned
 * wakers, so a probe must not block, throw, load a class or take a lock that a G can hold.
 */
public interface Probe {
  /** Why a G stopped running. */
  enum Stop {
    PREEMPTED,
    YIELDED,
    BLOCKED,
    EXITED
  }

  /** Why a P left an M whose G is still mounted. */
  enum Handoff {
    /** In a bracketed call: file I/O, JNI, FFM. */
    SYSCALL,
    PINNED_PARK,
    /** Blocked in the JVM, on a monitor or in {@code Object.wait}, while pinned. */
    PINNED_MONITOR,
    /** It reached a check, but a native frame, an initialiser or a deep stack kept it mounted. */
    CANNOT_YIELD,
    /** It reached no armed check in time. */
    UNANSWERED,
    /**
     * An adopted thread called native code or waited pinned too often, and keeps its M for life.
     */
    LEFT_SCHEDULER
  }

  /** On the waker's thread: the G was started or woken, or has come back from a handoff. */
  default void runnable(Goroutine g) {}

  /** On the G's M. */
  default void running(Goroutine g, int processor) {}

  /** On the G's M, which may have lost this P in a handoff. */
  default void stopped(Goroutine g, int processor, Stop why) {}

  default void handedOff(Goroutine g, int processor, Handoff why) {}

  default void stole(int thief, int victim, int goroutines) {}
}
