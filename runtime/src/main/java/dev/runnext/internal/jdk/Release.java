package dev.runnext.internal.jdk;

import java.lang.reflect.Method;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ThreadContainer;
import org.jspecify.annotations.Nullable;

/**
 * What differs between the supported releases of the JDK. Other code asks for a capability here,
 * and never for a version. The agent's {@code ReleasePatches} is the same seam's other half.
 */
public sealed interface Release permits Jdk21, Jdk25 {
  /** The agent's entry point has refused every other release. */
  Release CURRENT = Runtime.version().feature() == 21 ? new Jdk21() : new Jdk25();

  /**
   * Whether a monitor belongs to the OS thread. A virtual thread then cannot unmount while it holds
   * one, waits for one or is in {@code Object.wait}.
   */
  boolean monitorsPin();

  /** The method of {@code Thread} that calls the native sleep, whose name is this and a 0. */
  String sleepMethod();

  /** The method that the {@code java} command has chosen to call. */
  Method mainMethod(Class<?> mainClass);

  /** Makes the launcher call {@code static void main(String[])}, whatever it found earlier. */
  void expectClassicMain();

  void removeFromContainer(ThreadContainer container, Thread thread);

  /** Returns null for a thread that has ended. For a G, see {@code sched.Stacks} instead. */
  @Nullable ThreadSnapshot snapshot(Thread thread);

  /** Safe at any moment. May return null if the virtual thread is mounted, or has no stack. */
  @Nullable ThreadSnapshot snapshotUnmounted(Thread virtualThread);

  /** In place of the JDK's trace of a virtual thread that it is holding unmounted. */
  StackTraceElement[] traceHeld(Continuation held);
}
