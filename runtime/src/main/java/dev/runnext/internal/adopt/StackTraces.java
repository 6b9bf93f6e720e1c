package dev.runnext.internal.adopt;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a hidden thread's stack as the platform thread's would look. */
public final class StackTraces {
  private static final int NATIVE_METHOD = -2;

  private StackTraces() {}

  public static StackTraceElement[] of(Adoption adoption) {
    return asOnPlatform(adoption.hidden.getStackTrace());
  }

  /** Turns the JVM's map of all stacks into the application's. */
  public static void complete(Map<Thread, StackTraceElement[]> stacks) {
    for (Iterator<Thread> threads = stacks.keySet().iterator(); threads.hasNext(); ) {
      if (AdoptedThreads.isMachinery(threads.next())) {
        threads.remove();
      }
    }
    for (Adoption adoption : AdoptedThreads.list()) {
      StackTraceElement[] stack = of(adoption);
      if (!adoption.hasEnded()) {
        stacks.put(adoption.visible, stack);
      }
    }
  }

  /** Replaces the frames that park or preempt a virtual thread by the one native frame, if any. */
  public static StackTraceElement[] asOnPlatform(StackTraceElement[] stack) {
    int first = machineryDepth(stack);
    StackTraceElement waitsIn = first > 0 && first < stack.length ? calleeOf(stack[first]) : null;
    StackTraceElement[] shown =
        Arrays.copyOfRange(stack, waitsIn == null ? first : first - 1, stack.length);
    if (waitsIn != null) {
      shown[0] = waitsIn;
    }
    return shown;
  }

  /** How many of the top frames only park or preempt the thread. */
  public static int machineryDepth(StackTraceElement[] stack) {
    int first = 0;
    for (int i = 0; i < stack.length && (isMachinery(stack[i]) || leadsToIt(stack[i])); i++) {
      first = isMachinery(stack[i]) ? i + 1 : first;
    }
    return first;
  }

  public static boolean isMachinery(StackTraceElement frame) {
    String type = frame.getClassName();
    return type.startsWith("dev.runnext.internal.")
        || type.startsWith("java.lang.Runnext")
        || type.startsWith("java.lang.System$")
        || type.equals("java.lang.VirtualThread")
        || type.equals("jdk.internal.vm.Continuation");
  }

  /** What the machinery itself calls. */
  private static boolean leadsToIt(StackTraceElement frame) {
    return frame.getClassName().equals("jdk.internal.misc.Unsafe")
        || (frame.getClassName().equals("java.lang.Thread")
            && (frame.getMethodName().equals("yield")
                || frame.getMethodName().equals("getStackTrace")));
  }

  private static @Nullable StackTraceElement calleeOf(StackTraceElement caller) {
    String type = caller.getClassName();
    if (type.startsWith("java.util.concurrent.") && !caller.getMethodName().equals("unpark")) {
      return nativeFrame("jdk.internal.misc.Unsafe", "park", "Unsafe.java");
    }
    if (!type.equals("java.lang.Thread")) {
      return null;
    }
    return switch (caller.getMethodName()) {
      case "sleepNanos" -> nativeFrame(type, "sleepNanos0", "Thread.java");
      case "join" -> nativeFrame("java.lang.Object", "wait0", "Object.java");
      default -> null;
    };
  }

  private static StackTraceElement nativeFrame(String type, String method, String file) {
    return new StackTraceElement(null, "java.base", null, type, method, file, NATIVE_METHOD);
  }
}
