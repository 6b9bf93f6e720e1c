package dev.runnext.internal.hooks;

import dev.runnext.internal.jdk.JvmSnapshot;
import dev.runnext.internal.jdk.ThreadSnapshot;
import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.pool.SchedulerView;
import dev.runnext.internal.sched.SpentStacks;
import dev.runnext.internal.sched.Stacks;
import dev.runnext.internal.sched.Syscalls;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** The hooks for methods that only JDK 25 has, or has in this shape. */
public final class Jdk25Hooks {
  private Jdk25Hooks() {}

  public static Future<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return Installed.scheduler.addTimeout(task, unit.toNanos(delay));
  }

  @ForceInline
  public static void beforeMount(Thread thread) {
    SpentStacks.beforeMount(thread);
  }

  /** {@code Blocker.begin}. Its result goes to {@link #end}. */
  public static boolean begin() {
    Syscalls.enter();
    return true;
  }

  /** {@code Blocker.end}. */
  public static void end(boolean begun) {
    if (begun) {
      Syscalls.exit();
    }
  }

  /** For {@code jcmd Thread.dump_to_file}, which would snapshot a G that is switching. */
  public static @Nullable Object snapshot(Thread thread) {
    ThreadSnapshot snapshot = Stacks.of(thread);
    snapshot = snapshot == null && thread.isAlive() ? Stacks.atOnce(thread) : snapshot;
    return snapshot instanceof JvmSnapshot taken ? taken.unwrap() : null;
  }

  public static Executor defaultScheduler() {
    Deferred.define(Deferred.POOL);
    return View.INSTANCE;
  }

  private static final class View {
    static final Executor INSTANCE = new SchedulerView(Installed.scheduler, Installed.gomaxprocs);
  }
}
