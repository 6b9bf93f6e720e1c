package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.util.concurrent.Executor;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.StackChunk;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Reads and changes a {@code VirtualThread}'s private state. Every thread given must be one. */
public final class VirtualThreads {
  private static final Class<?> TYPE = Classes.load("java.lang.VirtualThread");
  private static final boolean MONITORS_PIN = Release.CURRENT.monitorsPin();
  private static final long STATE = Fields.offset(TYPE, "state");
  private static final long SCHEDULER = Fields.offset(TYPE, "scheduler");
  private static final long JDK_SCHEDULER = Fields.offset(TYPE, "DEFAULT_SCHEDULER");
  private static final long CONTINUATION = Fields.offset(TYPE, "cont");
  private static final long RUN_CONTINUATION = Fields.offset(TYPE, "runContinuation");
  private static final long CARRIER = Fields.offset(TYPE, "carrierThread");
  private static final long CHOSEN = MONITORS_PIN ? 0 : Fields.offset(TYPE, "onWaitingList");
  private static final long TAIL_CHUNK = Fields.offset(Continuation.class, "tail");
  private static final long CHUNK_TOP = Fields.offset(StackChunk.class, "sp");
  private static final long CHUNK_BOTTOM = Fields.offset(StackChunk.class, "bottom");

  // Read from the JDK, whose updates have renumbered them.
  private static final int STARTED = constant("STARTED");
  private static final int RUNNING = constant("RUNNING");
  private static final int TIMED_PARKING = constant("TIMED_PARKING");
  private static final int UNPARKED = constant("UNPARKED");
  private static final int YIELDED = constant("YIELDED");
  private static final int BLOCKED = monitorState("BLOCKED");
  private static final int UNBLOCKED = monitorState("UNBLOCKED");
  private static final int WAIT = monitorState("WAIT");
  private static final int TIMED_WAITING = monitorState("TIMED_WAITING");
  private static final int TIMED_WAIT = monitorState("TIMED_WAIT");
  private static final int TERMINATED = constant("TERMINATED");
  private static final int SUSPENDED = monitorState("SUSPENDED");

  private VirtualThreads() {}

  public static Executor scheduler(Thread thread) {
    return (Executor) UNSAFE.getReference(thread, SCHEDULER);
  }

  /** The JDK has made its own pool only if an earlier agent used a virtual thread. */
  public static boolean isJdkScheduler(Executor scheduler) {
    return scheduler == UNSAFE.getReference(TYPE, JDK_SCHEDULER);
  }

  /** Mounts the thread on the calling platform thread, and returns when it has unmounted. */
  public static void run(Thread thread) {
    ((Runnable) UNSAFE.getReference(thread, RUN_CONTINUATION)).run();
  }

  /** False while a stack trace is being taken; the taker submits the thread again afterwards. */
  public static boolean isRunnable(Thread thread) {
    int state = state(thread);
    return state == UNPARKED || state == YIELDED || state == UNBLOCKED || state == STARTED;
  }

  /** Whether it has begun to run, and has not ended. */
  public static boolean hasStack(Thread thread) {
    int state = state(thread);
    return state > STARTED && state != TERMINATED;
  }

  public static boolean hasYielded(Thread thread) {
    return state(thread) == YIELDED;
  }

  public static boolean isEnteringMonitor(Thread thread) {
    int state = state(thread);
    return state == BLOCKED || state == UNBLOCKED;
  }

  /** Whether it is unmounted to enter a monitor, or in {@code Object.wait}. */
  public static boolean isWaitingOnMonitor(Thread thread) {
    int state = state(thread);
    return state == BLOCKED || state == WAIT || state == TIMED_WAIT;
  }

  /** If the JVM has chosen it to take a freed monitor, makes it the caller's to submit. */
  public static boolean unblockIfChosen(Thread thread) {
    if (state(thread) != BLOCKED || !UNSAFE.getBooleanVolatile(thread, CHOSEN)) {
      return false;
    }
    return UNSAFE.compareAndSetInt(thread, STATE, BLOCKED, UNBLOCKED);
  }

  /** Makes a thread whose time-out could not be set the caller's to submit. */
  public static boolean abandonTimedWait(Thread thread) {
    return UNSAFE.compareAndSetInt(thread, STATE, TIMED_PARKING, UNPARKED)
        || UNSAFE.compareAndSetInt(thread, STATE, TIMED_WAITING, UNBLOCKED);
  }

  /** Parks the current virtual thread, past any hook in {@code LockSupport}; 0 is no limit. */
  @ForceInline
  public static void park(long nanos) {
    if (nanos > 0) {
      Carriers.LANG.parkVirtualThread(nanos);
    } else {
      Carriers.LANG.parkVirtualThread();
    }
  }

  public static void unpark(Thread thread) {
    Carriers.LANG.unparkVirtualThread(thread);
  }

  /**
   * For its carrier, as it mounts. Until the thread next yields or parks, the JVM does not unmount
   * it for a monitor: that takes the plain running state, whereas the JDK ignores this flag in it.
   */
  public static void pinForMonitors(Thread thread) {
    UNSAFE.compareAndSetInt(thread, STATE, RUNNING, RUNNING | SUSPENDED);
  }

  /** For the thread itself. The JDK asserts the plain running state as a yield or park returns. */
  public static void unpinForMonitors(Thread thread) {
    UNSAFE.compareAndSetInt(thread, STATE, RUNNING | SUSPENDED, RUNNING);
  }

  /** The platform thread that it is mounted on. */
  public static @Nullable Thread carrier(Thread thread) {
    return (Thread) UNSAFE.getReferenceVolatile(thread, CARRIER);
  }

  public static boolean isTerminated(Thread thread) {
    return state(thread) == TERMINATED;
  }

  /**
   * Whether the caller is this thread's own code. It is not in a nested continuation, or in advice
   * that another agent put around a mount.
   */
  public static boolean isRunningItsOwnCode(Thread thread) {
    return Thread.currentThread() == thread
        && (state(thread) & ~SUSPENDED) == RUNNING
        && Carriers.LANG.getContinuation(Carriers.current()) == continuation(thread);
  }

  /** For the current thread. It walks the stack, and a native frame counts too. */
  public static boolean mayHoldPinningMonitor() {
    return MONITORS_PIN && Continuation.isPinned(Carriers.LANG.virtualThreadContinuationScope());
  }

  /** The part of a thread's stack that yields have left on the heap. Call on its carrier. */
  public static long frozenStackBytes(Thread thread) {
    long bytes = 0;
    for (StackChunk chunk = lastChunk(thread); chunk != null; chunk = chunk.parent()) {
      bytes += bytesIn(chunk);
    }
    return bytes;
  }

  /** The piece of an unmounted thread's stack that holds its top frames. */
  public static long lastFrozenBytes(Thread thread) {
    StackChunk chunk = lastChunk(thread);
    return chunk == null ? 0 : bytesIn(chunk);
  }

  private static @Nullable StackChunk lastChunk(Thread thread) {
    return (StackChunk) UNSAFE.getReference(continuation(thread), TAIL_CHUNK);
  }

  private static long bytesIn(StackChunk chunk) {
    int words = UNSAFE.getInt(chunk, CHUNK_BOTTOM) - UNSAFE.getInt(chunk, CHUNK_TOP);
    return (long) words * UNSAFE.addressSize();
  }

  private static int constant(String name) {
    return UNSAFE.getInt(TYPE, Fields.offset(TYPE, name));
  }

  /** Where monitors pin, no thread is ever in such a state. */
  private static int monitorState(String name) {
    return MONITORS_PIN ? Integer.MIN_VALUE : constant(name);
  }

  private static Object continuation(Thread thread) {
    return UNSAFE.getReference(thread, CONTINUATION);
  }

  private static int state(Thread thread) {
    return UNSAFE.getIntVolatile(thread, STATE);
  }
}
