package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Ends an adopted thread's endless recursion in StackOverflowError. Each unmount moves frames to
 * the heap and frees the M's stack, so one that waits as it recurses would fill the heap instead. A
 * thread with more stack there than an OS thread has in all therefore stays mounted. {@link
 * DeepStacks} has locked it to its M by then.
 */
public final class SpentStacks {
  private SpentStacks() {}

  /** The JVM unmounts a thread for a monitor with no hook, so that is ruled out ahead. */
  @ForceInline
  public static void beforeMount(Thread thread) {
    if (Carriers.current() instanceof Machine m && m.keepsDeepStack && isSpent(thread)) {
      VirtualThreads.pinForMonitors(thread);
    }
  }

  /** For the G itself, before and after it unmounts. This pin covers monitors too. */
  @ForceInline
  public static void review() {
    if (Carriers.current() instanceof Machine m && m.keepsDeepStack) {
      pinWhileSpent(m);
    }
  }

  @DontInline
  private static void pinWhileSpent(Machine m) {
    boolean spent = isSpent(Thread.currentThread());
    if (spent && !m.pinsSpentStack) {
      Carriers.pin();
    } else if (!spent && m.pinsSpentStack) {
      Carriers.unpin();
    }
    m.pinsSpentStack = spent;
    VirtualThreads.unpinForMonitors(Thread.currentThread());
  }

  @DontInline
  private static boolean isSpent(Thread thread) {
    return ThreadLink.ofRunning(thread) != null
        && VirtualThreads.frozenStackBytes(thread) > DeepStacks.STACK_SIZE;
  }
}
