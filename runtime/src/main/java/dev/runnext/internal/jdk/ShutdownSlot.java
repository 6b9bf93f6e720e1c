package dev.runnext.internal.jdk;

/** The JDK's own list of what to run at exit, which comes after the application's hooks. */
public final class ShutdownSlot {
  /** The JDK uses the first three of ten. */
  private static final int SLOT = 7;

  private ShutdownSlot() {}

  /** Takes one task for the process. The JDK ignores whatever the task throws. */
  public static void tryRunLast(Runnable task) {
    try {
      Carriers.LANG.registerShutdownHook(SLOT, /* registerShutdownInProgress= */ true, task);
    } catch (IllegalStateException | InternalError e) {
      // The slot has been passed, or another agent has it.
    }
  }
}
