package dev.runnext.internal.hooks;

import dev.runnext.internal.observe.SchedulerView;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Scheduler;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Called by {@code java.lang.VirtualThread} and by the JDK code that looks at its scheduler. */
public final class VirtualThreadHooks {
  private VirtualThreadHooks() {}

  /** A thread that was given a scheduler of the application's own keeps it. */
  public static Executor chooseScheduler(Executor chosen, Thread thread, Executor jdkDefault) {
    boolean byDefault = chosen == jdkDefault || chosen instanceof Goroutine;
    return byDefault ? Installed.scheduler.newGoroutine(thread) : chosen;
  }

  public static boolean isGoroutine(Thread thread) {
    return Scheduler.isGoroutine(thread);
  }

  public static Future<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return Installed.scheduler.addTimeout(task, unit.toNanos(delay));
  }

  public static Executor defaultScheduler() {
    return View.INSTANCE;
  }

  public static boolean hasKnownQueuedWork(boolean inForkJoinPool) {
    return inForkJoinPool || Scheduler.hasLocalWork();
  }

  private static final class View {
    static final Executor INSTANCE = new SchedulerView(Installed.scheduler);
  }
}
