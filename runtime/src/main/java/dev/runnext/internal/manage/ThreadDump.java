package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.ThreadSnapshot.HeldMonitor;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints the adopted threads and their deadlocks in the layout of the JVM's thread dump. An
 * object's identity hash stands where the JVM has its address. No method of the application runs.
 */
public final class ThreadDump {
  private ThreadDump() {}

  public static void print(Consumer<String> out) {
    out.accept("Full thread dump of the threads that Runnext runs as goroutines:\n\n");
    for (Thread thread : AdoptedThreads.platformThreads()) {
      ThreadView view =
          Adoption.of(thread) == null ? null : ThreadView.of(thread, /* withMonitors= */ true);
      if (view != null) {
        out.accept(heading(view) + frames(view) + "\n");
      }
    }
    int found = 0;
    for (List<ThreadView> cycle : Deadlocks.find(/* withSynchronizers= */ true)) {
      if (isUnknownToJvm(cycle)) {
        out.accept(deadlock(cycle));
        found++;
      }
    }
    if (found > 0) {
      out.accept("Found " + found + (found == 1 ? " deadlock.\n\n" : " deadlocks.\n\n"));
    }
    out.accept("End of Runnext's thread dump.\n\n");
  }

  private static String heading(ThreadView view) {
    Thread thread = view.thread;
    String activity = "waiting on condition";
    String detail = view.isIn(Thread.class) ? " (sleeping)" : " (parking)";
    if (view.state == Thread.State.RUNNABLE) {
      activity = "runnable";
      detail = "";
    } else if (!view.isParked()) {
      activity = view.isIn(Object.class) ? "in Object.wait()" : "waiting for monitor entry";
      detail = " (on object monitor)";
    }
    return name(thread)
        + (" #" + thread.threadId())
        + (thread.isDaemon() ? " daemon" : "")
        + (" prio=" + thread.getPriority())
        + (" " + activity)
        + ("\n   java.lang.Thread.State: " + view.state + detail + "\n");
  }

  private static String frames(ThreadView view) {
    StringBuilder text = new StringBuilder();
    for (int depth = 0; depth < view.stack.length; depth++) {
      text.append("\tat ").append(frame(view.stack[depth])).append('\n');
      if (depth == 0 && view.lock != null) {
        text.append("\t- ").append(verb(view)).append(object(view.lock)).append('\n');
      }
      for (HeldMonitor held : view.monitors) {
        if (held.depth() == depth) {
          text.append("\t- locked ").append(object(held.monitor())).append('\n');
        }
      }
    }
    return text.toString();
  }

  private static String verb(ThreadView view) {
    if (view.isBlocked()) {
      return view.isIn(Object.class) ? "waiting to re-lock in wait() " : "waiting to lock ";
    }
    return view.isParked() ? "parking to wait for  " : "waiting on ";
  }

  private static String frame(StackTraceElement frame) {
    String module = frame.getModuleName() == null ? "" : frame.getModuleName();
    if (!module.isEmpty()) {
      module += frame.getModuleVersion() == null ? "/" : "@" + frame.getModuleVersion() + "/";
    }
    String source = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
    if (frame.isNativeMethod()) {
      source = "Native Method";
    } else if (frame.getFileName() != null && frame.getLineNumber() >= 0) {
      source += ":" + frame.getLineNumber();
    }
    return frame.getClassName() + "." + frame.getMethodName() + "(" + module + source + ")";
  }

  private static boolean isUnknownToJvm(List<ThreadView> cycle) {
    for (ThreadView member : cycle) {
      if (Adoption.of(member.thread) != null) {
        return true;
      }
    }
    return false;
  }

  private static String deadlock(List<ThreadView> cycle) {
    StringBuilder text = new StringBuilder(underlined("Found one Java-level deadlock:"));
    for (int i = 0; i < cycle.size(); i++) {
      ThreadView view = cycle.get(i);
      text.append(name(view.thread))
          .append(
              view.isBlocked()
                  ? ":\n  waiting to lock monitor "
                  : ":\n  waiting for ownable synchronizer ")
          .append(object(view.lock))
          .append(",\n  which is held by ")
          .append(name(cycle.get((i + 1) % cycle.size()).thread))
          .append("\n\n");
    }
    text.append(underlined("Java stack information for the threads listed above:"));
    for (ThreadView view : cycle) {
      text.append(name(view.thread)).append(":\n").append(frames(view));
    }
    return text.append('\n').toString();
  }

  private static String underlined(String title) {
    return title + "\n" + "=".repeat(title.length() - 1) + "\n";
  }

  private static String object(@Nullable Object lock) {
    String type = lock == null ? "null" : lock.getClass().getName();
    if (lock instanceof Class<?> locked) {
      type += " for " + locked.getName();
    }
    long hash = System.identityHashCode(lock);
    return "<0x" + HexFormat.of().toHexDigits(hash) + "> (a " + type + ")";
  }

  /** A name may hold outside input, which must not forge a line or drive the terminal. */
  public static String name(Thread thread) {
    StringBuilder text = new StringBuilder("\"");
    for (char c : thread.getName().toCharArray()) {
      if (Character.isISOControl(c)) {
        text.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        text.append(c);
      }
    }
    return text.append('"').toString();
  }
}
