package dev.runnext.internal.hooks;

import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.preempt.CheckKind;
import dev.runnext.internal.preempt.Site;
import dev.runnext.internal.sched.Syscalls;
import dev.runnext.internal.sched.Yields;
import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * What application classes call. The agent's jar holds it as {@code java.lang.RunnextHooks}: every
 * class loader and module can see that package. It may use only public members of the runtime.
 */
public final class ApplicationHooks {
  private ApplicationHooks() {}

  /**
   * A preemption check. It is kept this short because its size counts against the caller's budget
   * for inlining even when it compiles to nothing.
   */
  @ForceInline
  @Hidden
  public static void check(int site) {
    try {
      if (Site.TABLE[site].getTarget() != Site.DORMANT) {
        armedCheck(site);
      }
    } catch (Throwable e) {
      // No stack or no heap to yield with. Sysmon takes the P instead.
    }
  }

  @ForceInline
  @Hidden
  private static void armedCheck(int site) {
    // A loop must read the flag afresh on each turn. Inlined prologues may share one read, which
    // makes an armed recursion as fast as a dormant one.
    if (site >= CheckKind.FIRST_LOOP_SITE) {
      VarHandle.acquireFence();
    }
    if (!Site.TABLE[site].lowered && Yields.isRequested()) {
      Yields.answer();
    }
  }

  /** In place of {@code Thread.currentThread}. */
  @ForceInline
  @Hidden
  public static Thread currentThread() {
    return ThreadLink.visible(Thread.currentThread());
  }

  @ForceInline
  @Hidden
  public static @Nullable Thread visible(@Nullable Thread thread) {
    return thread == null ? null : ThreadLink.visible(thread);
  }

  @ForceInline
  @Hidden
  public static void enterNative() {
    Syscalls.enterNative();
  }

  @ForceInline
  @Hidden
  public static void exitNative() {
    Syscalls.exit();
  }
}
