package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.sched.Yields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows a hidden thread's stack as the platform thread's would look. */
public final class StackTraces {
  private static final int NATIVE_METHOD = -2;
  private static final int NO_LINE = -1;
  private static final String AGENT = "dev.runnext.internal.";
  private static final String OBJECT = "java.lang.Object";
  private static final String THREAD = "java.lang.Thread";
  private static final String UNSAFE = "jdk.internal.misc.Unsafe";
  private static final Set<String> CALLED_IN_THREAD =
      Set.of("yield", "getStackTrace", "asyncGetStackTrace", "getStackTrace0");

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

  /** Replaces the frames that park or preempt a virtual thread by the native ones, if any. */
  public static StackTraceElement[] asOnPlatform(StackTraceElement[] stack) {
    int first = agentDepth(stack);
    StackTraceElement[] shown = Arrays.copyOfRange(stack, first, stack.length);
    return first == inlineHookDepth(stack) ? shown : withNativeFrames(shown);
  }

  /**
   * For the application's virtual thread: if it is in code that the agent put into its own, that is
   * left out.
   */
  public static StackTraceElement[] withoutPreemption(StackTraceElement[] stack) {
    int depth = agentDepth(stack);
    for (int i = 0; i < depth; i++) {
      if (stack[i].getClassName().equals(Yields.class.getName())) {
        return Arrays.copyOfRange(stack, depth, stack.length);
      }
    }
    int inline = inlineHookDepth(stack);
    return inline == 0 ? stack : Arrays.copyOfRange(stack, inline, stack.length);
  }

  /** Gives an exception the frames of the native method that would have thrown it. */
  static InterruptedException asOnPlatform(InterruptedException thrown) {
    thrown.setStackTrace(withNativeFrames(thrown.getStackTrace()));
    return thrown;
  }

  private static StackTraceElement[] withNativeFrames(StackTraceElement[] stack) {
    List<StackTraceElement> frames = new ArrayList<>();
    if (stack.length > 0) {
      frames.addAll(calleesOf(stack[0]));
    }
    frames.addAll(Arrays.asList(stack));
    return frames.toArray(new StackTraceElement[0]);
  }

  /** The agent also calls the JDK's collections, as when the thread starts another or exits. */
  private static int agentDepth(StackTraceElement[] stack) {
    int depth = machineryDepth(stack);
    for (int i = depth; i < stack.length && isJdkOrAgent(stack[i]); i++) {
      depth = stack[i].getClassName().startsWith(AGENT) ? i + 1 : depth;
    }
    return depth;
  }

  /** How many of the top frames only park or preempt the thread. */
  public static int machineryDepth(StackTraceElement[] stack) {
    int first = inlineHookDepth(stack);
    for (int i = first; i < stack.length && (isMachinery(stack[i]) || leadsToIt(stack[i])); i++) {
      first = isMachinery(stack[i]) ? i + 1 : first;
    }
    return first;
  }

  /** A check and {@code currentThread} are hidden frames, but what they call is not. */
  private static int inlineHookDepth(StackTraceElement[] stack) {
    int depth = 0;
    for (int i = 0; i < stack.length; i++) {
      if (isCalledByInlineHook(stack[i])) {
        depth = i + 1;
      } else if (!stack[i].getClassName().equals(UNSAFE)) {
        break;
      }
    }
    return depth;
  }

  private static boolean isCalledByInlineHook(StackTraceElement frame) {
    return switch (frame.getClassName()) {
      case "java.lang.invoke.MutableCallSite" -> frame.getMethodName().equals("getTarget");
      case "java.lang.invoke.VarHandle" -> frame.getMethodName().equals("acquireFence");
      default -> frame.getClassName().equals(ThreadLink.class.getName());
    };
  }

  public static boolean isMachinery(StackTraceElement frame) {
    String type = frame.getClassName();
    return type.startsWith(AGENT)
        || type.startsWith("java.lang.Runnext")
        || type.startsWith("java.lang.System$")
        || type.equals("java.lang.VirtualThread")
        || type.equals("jdk.internal.misc.VirtualThreads")
        || type.equals("jdk.internal.vm.Continuation");
  }

  private static boolean isJdkOrAgent(StackTraceElement frame) {
    return "java.base".equals(frame.getModuleName()) || "dev.runnext".equals(frame.getModuleName());
  }

  /** What the machinery itself calls. */
  private static boolean leadsToIt(StackTraceElement frame) {
    return frame.getClassName().equals(UNSAFE)
        || (frame.getClassName().equals(THREAD)
            && CALLED_IN_THREAD.contains(frame.getMethodName()));
  }

  private static List<StackTraceElement> calleesOf(StackTraceElement caller) {
    String type = caller.getClassName();
    if (type.startsWith("java.util.concurrent.") && !caller.getMethodName().equals("unpark")) {
      return List.of(frame(UNSAFE, "park", NATIVE_METHOD));
    }
    String method = type.equals(THREAD) ? caller.getMethodName() : "";
    if (method.equals(Release.CURRENT.sleepMethod())) {
      return List.of(frame(THREAD, method + "0", NATIVE_METHOD));
    }
    return switch (method) {
      case "getAllStackTraces" -> List.of(frame(THREAD, "dumpThreads", NATIVE_METHOD));
      case "join" -> List.of(frame(OBJECT, "wait0", NATIVE_METHOD), frame(OBJECT, "wait", NO_LINE));
      default -> List.of();
    };
  }

  private static StackTraceElement frame(String type, String method, int line) {
    String file = type.substring(type.lastIndexOf('.') + 1) + ".java";
    return new StackTraceElement(null, "java.base", null, type, method, file, line);
  }
}
