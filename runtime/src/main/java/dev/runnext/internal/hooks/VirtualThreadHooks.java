package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.ThreadSnapshot;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.pool.SchedulerView;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.Stacks;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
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

  /** A stack too deep for the heap to take leaves the thread pinned, where the JDK would throw. */
  @ForceInline
  @Hidden
  public static boolean tryUnmount(ContinuationScope scope) {
    try {
      return Continuation.yield(scope);
    } catch (StackOverflowError e) {
      return false;
    }
  }

  public static StackTraceElement[] getStackTrace(Continuation held) {
    return ThreadSnapshot.Request.whileHeld(held);
  }

  /** For {@code jcmd Thread.dump_to_file}, which would snapshot a G that is switching. */
  public static @Nullable Object snapshot(Thread thread) {
    ThreadSnapshot snapshot = Stacks.of(thread);
    snapshot = snapshot == null && thread.isAlive() ? ThreadSnapshot.of(thread) : snapshot;
    return snapshot == null ? null : snapshot.unwrap();
  }

  public static boolean isGoroutine(Thread thread) {
    return Goroutine.of(thread) != null;
  }

  public static Future<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return Installed.scheduler.addTimeout(task, unit.toNanos(delay));
  }

  public static Executor defaultScheduler() {
    Deferred.define(Deferred.POOL);
    return View.INSTANCE;
  }

  public static boolean hasKnownQueuedWork(boolean inForkJoinPool) {
    return inForkJoinPool || Scheduler.hasLocalWork();
  }

  private static final class View {
    static final Executor INSTANCE = new SchedulerView(Installed.scheduler, Installed.gomaxprocs);
  }
}
