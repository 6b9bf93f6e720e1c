package dev.runnext.internal.sched;

/** Nanoseconds since the scheduler was loaded: never negative, so deadlines compare directly. */
public final class Clock {
  public static final long NEVER = Long.MAX_VALUE;
  public static final long MICROSECOND = 1_000;
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000_000_000;

  private static final long ORIGIN = System.nanoTime();

  private Clock() {}

  public static long now() {
    return System.nanoTime() - ORIGIN;
  }

  /** The time after a delay, or {@link #NEVER} if that overflows. */
  static long after(long nanos) {
    long deadline = now() + nanos;
    return deadline < 0 ? NEVER : deadline;
  }
}
