package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

/**
 * Keeps a virtual thread from mounting or unmounting during a snapshot. JDK 25 raises a count in
 * the thread for that, but with no fence, and crashes if the thread misses it and switches. Raising
 * the same count beforehand supplies the fence.
 *
 * <p>The JVM's own additions are not atomic, so the caller must hold one lock across each snapshot.
 */
final class SwitchGate {
  private static final long LAST_INT =
      Fields.offset(Thread.class, "threadLocalRandomSecondarySeed");
  private static final long FIRST_BOOLEAN = Carriers.INTERRUPTED;

  /** The JVM adds this field, and a short for JFR, to the class. Fields lie in order of size. */
  private static final long COUNT = LAST_INT + Integer.BYTES;

  /** An update that lays the class out otherwise is left as it is. */
  private static final boolean IS_THERE = COUNT + Integer.BYTES + Short.BYTES == FIRST_BOOLEAN;

  private SwitchGate() {}

  /** The thread heeds it only once the JVM has begun the snapshot. */
  static void close(Thread thread) {
    add(thread, 1);
  }

  /** A thread that has come to the gate looks again when the JVM wakes it, or after 10 ms. */
  static void open(Thread thread) {
    add(thread, -1);
  }

  private static void add(Thread thread, int change) {
    if (IS_THERE) {
      UNSAFE.getAndAddInt(thread, COUNT, change);
    }
  }
}
