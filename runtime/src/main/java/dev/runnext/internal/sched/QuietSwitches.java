package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Skips the JVMTI notifications of a park or yield, and of the resume after it. Any agent turns
 * those on, and they are a quarter of a switch.
 *
 * <p>Notifications come in pairs that open and close a transition. Only a pair that Java code both
 * opens and closes is skipped, and always whole: first runs, exits and monitor waits keep theirs.
 * Nothing is skipped while anyone <em>listens</em>: for good once a native agent may be present,
 * and for a moment while the JVM walks a G's stack.
 */
@Contended
public final class QuietSwitches {
  private static final AtomicIntegerFieldUpdater<QuietSwitches> LISTENERS =
      AtomicIntegerFieldUpdater.newUpdater(QuietSwitches.class, "listeners");
  private static final QuietSwitches INSTANCE = new QuietSwitches();

  private static final long SWITCH_NANOS = Clock.MICROSECOND;

  /** A G reads this after each change of its thread's state, and a listener does the reverse. */
  private volatile int listeners;

  private volatile boolean ended;

  private QuietSwitches() {}

  /** Before a park or yield. Each of these returns whether to skip the notification. */
  @ForceInline
  public static boolean beginUnmount(Thread thread) {
    return VirtualThreads.scheduler(thread) instanceof Goroutine g
        && (g.quiet = INSTANCE.listeners == 0);
  }

  @ForceInline
  public static boolean endUnmount(Thread thread) {
    return VirtualThreads.scheduler(thread) instanceof Goroutine g && g.quiet;
  }

  @ForceInline
  public static boolean beginMount(Thread thread) {
    return VirtualThreads.scheduler(thread) instanceof Goroutine g
        && g.quiet
        && (g.quiet = INSTANCE.listeners == 0);
  }

  /** Also ends a park or yield that could not unmount. */
  @ForceInline
  public static boolean endMount(Thread thread) {
    if (VirtualThreads.scheduler(thread) instanceof Goroutine g && g.quiet) {
      g.quiet = false;
      return true;
    }
    return false;
  }

  /** From now on, every switch is reported. */
  public static void end() {
    if (!INSTANCE.ended) {
      INSTANCE.ended = true;
      LISTENERS.incrementAndGet(INSTANCE);
    }
  }

  /** Until {@link #stopListening}, the JVM can hold this thread's switches off. */
  public static void listenTo(Thread thread) {
    LISTENERS.incrementAndGet(INSTANCE);
    Goroutine g = Goroutine.of(thread);
    while (g != null && mayBeInQuietSwitch(g)) {
      Carriers.park(SWITCH_NANOS);
    }
  }

  /** The flag stays set while a G is parked, so on a running G it marks an unfinished mount. */
  private static boolean mayBeInQuietSwitch(Goroutine g) {
    return VirtualThreads.isUnmounting(g.thread) || (VirtualThreads.isRunning(g.thread) && g.quiet);
  }

  public static void stopListening() {
    LISTENERS.decrementAndGet(INSTANCE);
  }
}
