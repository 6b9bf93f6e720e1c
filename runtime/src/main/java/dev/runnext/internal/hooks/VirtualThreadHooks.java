package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Headroom;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.SpentStacks;
import java.util.concurrent.Executor;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/** Called by {@code java.lang.VirtualThread} and by the JDK code that looks at its scheduler. */
public final class VirtualThreadHooks {
  private VirtualThreadHooks() {}

  /** A thread that was given a scheduler of the application's own keeps it. */
  public static Executor chooseScheduler(
      @Nullable Executor chosen,
      Thread thread,
      @Nullable Executor given,
      @Nullable String name,
      int characteristics,
      Runnable task) {
    return chosen == null
            || task == Adoption.BODY
            || chosen instanceof Goroutine
            || VirtualThreads.isJdkScheduler(chosen)
        ? Installed.scheduler.newGoroutine(thread)
        : chosen;
  }

  /**
   * A stack that the heap cannot take leaves the thread pinned, where the JDK would throw. So does
   * one that is all but full: to resume it the JVM wants a little more room, or else crashes.
   */
  @ForceInline
  @Hidden
  public static boolean tryUnmount(ContinuationScope scope) {
    boolean unmounted = false;
    try {
      Headroom.demand();
      SpentStacks.review();
      unmounted = Continuation.yield(scope);
      SpentStacks.review();
      return unmounted;
    } catch (StackOverflowError | OutOfMemoryError e) {
      return unmounted;
    }
  }

  public static boolean isGoroutine(Thread thread) {
    return Goroutine.of(thread) != null;
  }

  public static boolean hasKnownQueuedWork(boolean inForkJoinPool) {
    return inForkJoinPool || Scheduler.hasLocalWork();
  }
}
