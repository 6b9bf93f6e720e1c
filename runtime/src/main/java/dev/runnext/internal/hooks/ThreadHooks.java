package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adopter;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.adopt.StackTraces;
import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.manage.ThreadCounts;
import java.util.Map;
import java.util.stream.Stream;
import jdk.internal.vm.ThreadContainer;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code Thread}'s own methods answer for an adopted thread. An adoption can end between a
 * condition and its hook, so each hook copes with finding none.
 */
public final class ThreadHooks {
  private ThreadHooks() {}

  public static boolean tryStart(Thread thread) {
    boolean adopted = Adopter.tryStart(thread);
    ThreadCounts.noteStart(thread, adopted);
    return adopted;
  }

  /** Skips {@code VirtualThread.run}, whose frame would show in every stack trace. */
  @ForceInline
  @Hidden
  public static boolean tryRun(Runnable task) {
    Adoption adoption = Adoption.current();
    if (adoption != null) {
      adoption.live();
    }
    return adoption != null;
  }

  public static void beforeShutdownHooks() {
    Adopter.disable();
  }

  public static boolean isAdopted(Thread thread) {
    return ThreadLink.of(thread) != null;
  }

  public static boolean alive(boolean onTheOs, Thread thread) {
    return onTheOs || isAdopted(thread);
  }

  public static Thread.State threadState(Thread.State stored, Thread thread) {
    Adoption adoption = Adoption.of(thread);
    return adoption == null ? stored : adoption.state();
  }

  public static void interrupt(Thread thread) {
    Adoption adoption = Adoption.of(thread);
    if (adoption == null) {
      PlatformThreads.markInterrupted(thread);
    } else {
      adoption.interrupt();
    }
  }

  public static void afterInterrupt(Thread thread) {
    Adoption adoption = Adoption.of(thread);
    if (adoption != null) {
      adoption.takeOverInterrupt();
    }
  }

  public static boolean isInterrupted(boolean stored, Thread thread) {
    Adoption adoption = Adoption.of(thread);
    // An adoption that has just ended copied its flag back after the stored one was read.
    return adoption == null
        ? stored || PlatformThreads.isMarkedInterrupted(thread)
        : adoption.isInterrupted();
  }

  public static void afterSetName(Thread thread) {
    Adoption adoption = Adoption.of(thread);
    if (adoption != null) {
      PlatformThreads.copyName(thread, adoption.hidden);
    }
  }

  /** JDK code that was not told of adoption asks the hidden thread for its context loader. */
  public static boolean isHidden(Thread thread) {
    return ThreadLink.visible(thread) != thread;
  }

  public static @Nullable ClassLoader getContextClassLoader(Thread hidden) {
    return ThreadLink.visible(hidden).getContextClassLoader();
  }

  public static void setContextClassLoader(Thread hidden, @Nullable ClassLoader loader) {
    ThreadLink.visible(hidden).setContextClassLoader(loader);
  }

  /** The hidden thread reaches the same method, and there the JVM's answer stands. */
  public static boolean isVisible(Thread thread) {
    return !thread.isVirtual() && isAdopted(thread);
  }

  public static StackTraceElement @Nullable [] asyncGetStackTrace(Thread thread) {
    Adoption adoption = Adoption.of(thread);
    return adoption == null ? null : StackTraces.of(adoption);
  }

  /** A thread dump shows an adopted thread's hidden half, so it leaves out main's waiting one. */
  public static Stream<Thread> dumpedThreads(ThreadContainer container) {
    return container.threads().filter(thread -> !isVisible(thread));
  }

  public static long dumpedId(Thread thread) {
    return ThreadLink.visible(thread).threadId();
  }

  public static boolean isDumpedAsVirtual(Thread thread) {
    return ThreadLink.visible(thread).isVirtual();
  }

  public static Map<Thread, StackTraceElement[]> getAllStackTraces(
      Map<Thread, StackTraceElement[]> stacks) {
    StackTraces.complete(stacks);
    return stacks;
  }

  public static Thread[] getAllThreads() {
    return AdoptedThreads.platformThreads();
  }
}
