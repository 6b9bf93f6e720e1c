package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.Jdk21;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.PinnedWaits;
import dev.runnext.internal.sched.ServiceThreads;
import dev.runnext.internal.sched.Syscalls;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.concurrent.Future;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/** The hooks for methods that only JDK 21 has, or has in this shape. */
public final class Jdk21Hooks {
  // What Blocker.begin returns, and Blocker.end takes.
  private static final long BEGUN = 0;
  private static final long NOT_BEGUN = -1;

  private Jdk21Hooks() {}

  /** Sets the time-out of the caller's park, on the G's own stack. Returns null if it set none. */
  public static @Nullable Future<?> scheduleUnpark(Thread thread, long nanos) {
    if (Syscalls.hasLeftScheduler()) {
      return null; // the OS times its wait
    }
    try {
      return Installed.scheduler.addTimeout(new Unpark(thread), nanos);
    } catch (OutOfMemoryError e) {
      VirtualThreads.unpark(thread); // waking early is allowed, and a platform thread never throws
      return null;
    }
  }

  public static void cancel(@Nullable Future<?> timeOut) {
    if (timeOut != null) {
      timeOut.cancel(false);
    }
  }

  public static boolean isAdopted() {
    return Adoption.current() != null;
  }

  @Hidden
  public static void live() {
    try {
      ThreadHooks.tryRun(Adoption.BODY);
    } catch (Throwable fromCleanUp) {
      // The JVM ignores this for a platform thread, and JVMTI must still hear of the end.
    }
  }

  /** Reflection calls a native method directly, past {@link IdentityHooks#resolved}. */
  public static boolean useNativeAccessor(boolean chosen, Executable method) {
    return chosen && !IdentityHooks.isCurrentThread(method);
  }

  /** With {@code -esa}, the accessor that it gets instead refuses a native method. */
  public static int modifiers(Method method) {
    return method.getModifiers() & ~(IdentityHooks.isCurrentThread(method) ? Modifier.NATIVE : 0);
  }

  /** The JVM would give the M's. The agent's own threads must not be limited by their creator. */
  public static @Nullable Object inheritedContext() {
    Thread thread = ThreadLink.visible(Thread.currentThread());
    return ServiceThreads.includes(thread) ? null : Jdk21.inheritedContext(thread);
  }

  /** For a virtual thread, which may be a hidden one. */
  public static void unpark(Thread thread) {
    if (!WaitHooks.tryUnpark(thread)) {
      VirtualThreads.unpark(thread);
    }
  }

  /**
   * In place of the interrupt lock, under which the JDK unparks a pinned thread's carrier. An
   * interrupter may hold that while it waits for a P, so sysmon and a polling M must not need it.
   * Without it an M may get an unpark that was meant for its last G, which any park tolerates.
   */
  public static Object unparkLock(Thread thread) {
    Goroutine g = Goroutine.of(thread);
    return g != null ? g : Jdk21.interruptLock(thread);
  }

  public static long begin() {
    Syscalls.enter();
    return BEGUN;
  }

  public static void end(long begun) {
    if (begun != NOT_BEGUN) {
      Syscalls.exit();
    }
  }

  /** In place of {@code Blocker.begin} in {@code Object.wait}. */
  @Hidden
  public static long beginWait() {
    Syscalls.enterBlocking();
    return BEGUN;
  }

  /** The same in a selector, which waits inside its own monitor. */
  @Hidden
  public static long beginSelect(boolean blocking) {
    return blocking ? beginWait() : NOT_BEGUN;
  }

  @ForceInline
  @Hidden
  public static void beforePark() {
    PinnedWaits.leaveIfDue();
  }

  public static boolean isAgentsYield() {
    return PinnedWaits.isAgentsDoing();
  }

  /** In place of the output of {@code jdk.tracePinnedThreads}. */
  public static void traceNothing() {}

  private static final class Unpark implements Runnable {
    private final Thread thread;

    Unpark(Thread thread) {
      this.thread = thread;
    }

    @Override
    public void run() {
      VirtualThreads.unpark(thread);
    }
  }
}
