package dev.runnext.internal.sched;

/** Tells a crowd that waits for a class from one that waits for the application's monitor. */
public final class ClassLoading {
  /** Long enough for a class and its supertypes to be read from a cold jar, and linked. */
  private static final long AFTERMATH = 50 * Clock.MILLISECOND;

  private static volatile long lastSeenAt;

  private ClassLoading() {}

  public static void note() {
    lastSeenAt = Clock.now();
  }

  static boolean isUnderWay() {
    return Clock.now() - lastSeenAt < AFTERMATH;
  }
}
