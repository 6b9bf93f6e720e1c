package dev.runnext.internal.hooks;

import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.sched.QuietSwitches;
import jdk.internal.misc.VM;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/** Applies {@link QuietSwitches}, and tells it of everyone who needs the notifications. */
public final class JvmtiHooks {
  /** The JVM starts this thread before it can be asked to load an agent. */
  private static final String ATTACH_LISTENER = "Attach Listener";

  private static final String[] NATIVE_AGENT_FLAGS = {"-agentlib:", "-agentpath:", "-Xrun"};

  private JvmtiHooks() {}

  public static void lookForNativeAgents() {
    String[] arguments = VM.getRuntimeArguments();
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      for (String flag : NATIVE_AGENT_FLAGS) {
        if (arguments[i].startsWith(flag)) {
          QuietSwitches.end();
        }
      }
    }
    for (Thread thread : PlatformThreads.all()) {
      threadMade(thread);
    }
  }

  public static void threadMade(Thread thread) {
    if (thread.getName().equals(ATTACH_LISTENER)) {
      QuietSwitches.end();
    }
  }

  /**
   * Redefinition keeps state for the thread that the JVM last saw mounted here. A reported yield
   * puts that right, whether or not it can unmount.
   */
  public static void beforeRedefinition() {
    if (Thread.currentThread().isVirtual()) {
      QuietSwitches.end();
      Thread.yield();
    }
  }

  public static void beforeSnapshot(Thread thread) {
    QuietSwitches.listenTo(thread);
  }

  public static void afterSnapshot() {
    QuietSwitches.stopListening();
  }

  @ForceInline
  @Hidden
  public static boolean beginUnmount(Thread thread) {
    return QuietSwitches.beginUnmount(thread);
  }

  @ForceInline
  @Hidden
  public static boolean endUnmount(Thread thread) {
    return QuietSwitches.endUnmount(thread);
  }

  @ForceInline
  @Hidden
  public static boolean beginMount(Thread thread) {
    return QuietSwitches.beginMount(thread);
  }

  @ForceInline
  @Hidden
  public static boolean endMount(Thread thread) {
    return QuietSwitches.endMount(thread);
  }
}
