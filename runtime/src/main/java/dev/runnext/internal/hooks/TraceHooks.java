package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.adopt.StackTraces;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.preempt.Armer;
import dev.runnext.internal.sched.Headroom;
import dev.runnext.internal.sched.Yields;
import java.util.Objects;
import jdk.internal.vm.Continuation;
import org.jspecify.annotations.Nullable;

/**
 * The JDK holds an unmounted thread still while it takes its stack trace, and afterwards makes up
 * for any wake-up or run that it missed. If the trace throws, for lack of heap or stack, it skips
 * that and the thread never runs again. So these hooks keep the error back until it has.
 */
public final class TraceHooks {
  private static final StackTraceElement[] FAILED = {};
  private static final StackTraceElement[] NONE = {};

  /** Tracers that fail at the same moment may throw each other's error. */
  private static volatile @Nullable Error failure;

  private TraceHooks() {}

  /** In place of {@code Continuation.getStackTrace}. */
  @SuppressWarnings("StaticAssignmentOfThrowable") // any other place would need memory
  public static StackTraceElement[] traceHeld(Continuation held) {
    if (Armer.isCaller()) {
      // Its G has yielded meanwhile. A first walk in a full heap would ruin the JDK's streams.
      return NONE;
    }
    Yields.forbid(); // an M may be spinning for this trace to end, with the only P
    try {
      return Release.CURRENT.traceHeld(held);
    } catch (Error e) {
      failure = e;
      return FAILED;
    } finally {
      Yields.allow();
    }
  }

  /** Before the trace begins, so that there is stack for {@link #traceHeld} and the wake-up. */
  public static void beforeTrace() {
    Headroom.demand();
  }

  public static StackTraceElement @Nullable [] afterTrace(StackTraceElement @Nullable [] trace) {
    if (trace == FAILED) {
      throw Objects.requireNonNull(failure);
    }
    return trace;
  }

  /** A hidden thread's trace is left whole: {@link Adoption} reads it, and tidies it up itself. */
  public static StackTraceElement @Nullable [] hidePreemption(
      StackTraceElement @Nullable [] trace, Thread thread) {
    return trace == null || Adoption.of(thread) != null
        ? trace
        : StackTraces.withoutPreemption(trace);
  }
}
