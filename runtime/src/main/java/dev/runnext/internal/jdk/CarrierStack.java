package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.io.File;

/**
 * The limits of the calling OS thread's stack, which HotSpot keeps in six words of its record of
 * the thread ({@code StackOverflow}). No table for tools names them, so they are told by their
 * values. A JVM that has no such words is left as it is.
 */
public final class CarrierStack {
  // Offsets from the first word.
  private static final int OVERFLOW_LIMIT = 0;
  private static final int RESERVED_FOR = 8;
  private static final int SAFE_LIMIT = 16;
  private static final int WATERMARK = 24;
  private static final int BASE = 32;
  private static final int END = 40;

  /** The length of the record in JDK 21. In JDK 25 it is longer. */
  private static final int SEARCHED_BYTES = 1792;

  /**
   * Java frames can pass the safe limit by a page, a leaf method's frame and a stub's, and resuming
   * them takes 300 bytes more. It must stay within the guard pages from which a thread recovers,
   * since the JVM also calls into Java code at any depth above the limit.
   */
  private static final int SLACK = Math.max(8 << 10, UNSAFE.pageSize()) - (1 << 10);

  /** There the JVM touches the stack before such a call, and would go on with its guard off. */
  private static final boolean IS_WINDOWS = File.separatorChar == '\\';

  private static final int OFFSET = search();

  private CarrierStack() {}

  /** Returns {@link Long#MAX_VALUE} if it is unknown. */
  public static long size() {
    return OFFSET < 0 ? Long.MAX_VALUE : word(OFFSET + BASE) - word(OFFSET + END);
  }

  /** The bytes below the safe limit, or 0 if that is unknown. */
  public static long keptBack() {
    return OFFSET < 0 ? 0 : word(OFFSET + SAFE_LIMIT) - word(OFFSET + END);
  }

  /**
   * Lets this thread resume a virtual thread that had filled its stack. The JVM would find that it
   * does not fit above the safe limit, and crash; below that limit lie 80 KB for the JVM's own
   * code. Where Java code overflows is set by the guard pages, and does not change. Call once.
   */
  public static void makeRoomToResume() {
    if (OFFSET >= 0 && !IS_WINDOWS) {
      UNSAFE.putLong(address(OFFSET + SAFE_LIMIT), word(OFFSET + SAFE_LIMIT) - SLACK);
    }
  }

  private static int search() {
    for (int at = 0; at + END < SEARCHED_BYTES; at += Long.BYTES) {
      if (word(at + RESERVED_FOR) == word(at + BASE) && areLimits(at)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean areLimits(int at) {
    long end = word(at + END);
    long overflowLimit = word(at + OVERFLOW_LIMIT);
    long safeLimit = word(at + SAFE_LIMIT);
    long watermark = word(at + WATERMARK);
    return end > 0
        && end < overflowLimit
        && overflowLimit < safeLimit
        && safeLimit < watermark
        && watermark <= word(at + BASE)
        && ((overflowLimit - end) | (safeLimit - end)) % UNSAFE.pageSize() == 0;
  }

  private static long word(int offset) {
    return UNSAFE.getLong(address(offset));
  }

  private static long address(int offset) {
    return Carriers.jvmRecord(Carriers.current()) + offset;
  }
}
