package dev.runnext;

/** Controls of the scheduler. They need the agent. */
public final class Go {
  private static final Agent LOCK = new Agent("lockOSThread");
  private static final Agent UNLOCK = new Agent("unlockOSThread");

  private Go() {}

  /**
   * Ties the calling goroutine to its OS thread: it runs only there, and nothing else does, until
   * it has called {@link #unlockOSThread} as many times. If it ends while locked, the OS thread
   * ends too. It still gives up its P when it blocks. A platform thread is tied already.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static void lockOSThread() {
    LOCK.run();
  }

  /**
   * Undoes one call of {@link #lockOSThread}, or does nothing if there is none to undo.
   *
   * @throws IllegalStateException if the agent is not attached
   */
  public static void unlockOSThread() {
    UNLOCK.run();
  }
}
