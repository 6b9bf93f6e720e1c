package dev.runnext;

import java.util.Map;
import java.util.Objects;

/**
 * Starts goroutines and controls the scheduler. {@link #go} and {@link #gosched} work on any JVM;
 * the controls need the agent.
 */
public final class Go {
  private Go() {}

  /**
   * Runs the task in a new goroutine, which is a virtual thread. Whatever the task throws goes to
   * that thread's uncaught-exception handler as it is.
   */
  public static Thread go(Task task) {
    Objects.requireNonNull(task, "task");
    return Thread.startVirtualThread(() -> runReportingFailure(task));
  }

  /** Lets other goroutines run. The caller stays runnable. */
  @SuppressWarnings("ThreadPriorityCheck")
  public static void gosched() {
    Thread.yield();
  }

  /** Returns whether the agent is attached and enabled, so that the controls below work. */
  public static boolean hasAgent() {
    return Agent.isAttached();
  }

  /**
   * Returns the number of goroutines that have started and not ended, however they were started.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static long numGoroutine() {
    return Agent.NUM_GOROUTINE.ask().longValue();
  }

  /**
   * Returns the scheduler's numbers. Its cost does not grow with the number of goroutines.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static Metrics metrics() {
    return Metrics.of((Map<?, ?>) Objects.requireNonNull(Agent.METRICS.call()));
  }

  /**
   * Returns the number of Ps: how many goroutines can run Java code at once.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static int gomaxprocs() {
    return Agent.GET_GOMAXPROCS.ask().intValue();
  }

  /**
   * Sets the number of Ps, which from then on no longer follows the CPU limit. It is safe under
   * load: a surplus P ends its present slice and passes on its goroutines and timers.
   *
   * @return the previous number
   * @throws IllegalArgumentException if the count is not from 1 to 1024
   * @throws IllegalStateException if the agent is not attached
   */
  public static int gomaxprocs(int count) {
    return Agent.SET_GOMAXPROCS.ask(count).intValue();
  }

  /**
   * Sets the limit on the scheduler's OS threads. Threads above a new, lower limit stay.
   *
   * @return the previous limit
   * @throws IllegalArgumentException if the count is less than 2
   * @throws IllegalStateException if the agent is not attached
   */
  public static int setMaxThreads(int count) {
    return Agent.SET_MAX_THREADS.ask(count).intValue();
  }

  /**
   * Ties the calling goroutine to its OS thread: it runs only there, and nothing else does, until
   * it has called {@link #unlockOSThread} as many times. If it ends while locked, the OS thread
   * ends too. It still gives up its P when it blocks. A platform thread is tied already.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static void lockOSThread() {
    Agent.LOCK_OS_THREAD.call();
  }

  /**
   * Undoes one call of {@link #lockOSThread}, or does nothing if there is none to undo.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static void unlockOSThread() {
    Agent.UNLOCK_OS_THREAD.call();
  }

  static void runReportingFailure(Task task) {
    try {
      task.run();
    } catch (Throwable failure) {
      Thread self = Thread.currentThread();
      self.getUncaughtExceptionHandler().uncaughtException(self, failure);
    }
  }
}
