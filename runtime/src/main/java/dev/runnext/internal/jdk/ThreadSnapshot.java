package dev.runnext.internal.jdk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's state, stack and monitors. */
public interface ThreadSnapshot {
  /** A monitor, and the index in the stack of the frame that entered it, or -1 if unknown. */
  record HeldMonitor(Object monitor, int depth) {}

  /** Returns null for a thread that has ended. For a G, see {@code sched.Stacks} instead. */
  static @Nullable ThreadSnapshot of(Thread thread) {
    return Release.CURRENT.snapshot(thread);
  }

  /** Whether a thread with this stack is in {@code Object.wait}. */
  static boolean inWait(StackTraceElement[] stack) {
    return stack.length > 0 && stack[0].getClassName().equals(Object.class.getName());
  }

  Thread.State state();

  StackTraceElement[] stack();

  /** The monitor that it is entering or waiting on, or the blocker of its park. */
  @Nullable Object blockedOn();

  /** The OS thread that owns that monitor, where monitors belong to OS threads. */
  default @Nullable Thread monitorOwner() {
    return null;
  }

  List<HeldMonitor> heldMonitors();

  default Object[] monitors() {
    List<HeldMonitor> held = heldMonitors();
    Object[] monitors = new Object[held.size()];
    for (int i = 0; i < monitors.length; i++) {
      monitors[i] = held.get(i).monitor();
    }
    return monitors;
  }
}
