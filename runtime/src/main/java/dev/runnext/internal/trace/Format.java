package dev.runnext.internal.trace;

/**
 * The layout of a recording, which is one {@code long[]} cut into blocks. The first block is the
 * header. Each other holds events in order of time, up to its end or a word of 0.
 *
 * <p>An event is three words: its nanosecond above its kind, a subject and a detail. The subject is
 * a thread id unless the kind says otherwise.
 *
 * <p>The reader is outside the agent's module, so only compile-time constants may stand here.
 */
public final class Format {
  public static final int EVENT_WORDS = 3;
  public static final int BLOCK_WORDS = 64 * EVENT_WORDS;
  public static final int KIND_BITS = 8;

  // The header's words.
  public static final int USED_WORDS = 0;
  public static final int PID = 1;
  public static final int PROCESSORS = 2;
  public static final int DROPPED = 3;

  /** When recording stopped, or when the first event was dropped. */
  public static final int END = 4;

  /** The detail is the number of chars, which follow the event, low bits first. */
  public static final int NAME = 1;

  public static final int CHARS_PER_WORD = Long.SIZE / Character.SIZE;

  /** The detail is the waker's id, {@link #BY_NETWORK} or {@link #BY_SCHEDULER}. */
  public static final int RUNNABLE = 2;

  /** The subject is the thief's P, and the detail the number of Gs above the victim's P. */
  public static final int STOLE = 3;

  /** The subject is a P or {@link #GLOBAL_QUEUE}, and the detail its new length. */
  public static final int QUEUE = 4;

  /** The GC paused for the detail's nanoseconds in all, since the time that is the subject. */
  public static final int GC = 5;

  // From here on, the detail is a P.
  public static final int RUNNING = 6;
  public static final int PREEMPTED = 7;
  public static final int YIELDED = 8;
  public static final int BLOCKED = 9;
  public static final int EXITED = 10;

  // The handoffs.
  public static final int SYSCALL = 11;
  public static final int PINNED = 12;
  public static final int UNPREEMPTED = 13;
  public static final int LEFT_SCHEDULER = 14;

  public static final int BY_NETWORK = -1;
  public static final int BY_SCHEDULER = -2;
  public static final int GLOBAL_QUEUE = -1;

  private Format() {}
}
