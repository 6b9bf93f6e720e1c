package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.adopt.StackTraces;
import dev.runnext.internal.jdk.Locks;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.ThreadSnapshot;
import dev.runnext.internal.jdk.ThreadSnapshot.HeldMonitor;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Stacks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** An adopted thread or an OS thread at one moment, as a platform thread. Taking it needs no P. */
final class ThreadView {
  private static final String BEAN_HOOKS = "dev.runnext.internal.hooks.ManagementHooks";

  final Thread thread;
  final Thread.State state;
  final StackTraceElement[] stack;
  final boolean inNative;

  /** Whether {@link #monitors} is known. */
  final boolean complete;

  /** The monitor that it is entering or waiting on, or the blocker of its park. */
  final @Nullable Object lock;

  /** That lock's owner. Of a monitor's, unless the JVM tells, only the owner's own view does. */
  final @Nullable Thread lockOwner;

  /** Innermost first, and without the one that it has given up in {@code Object.wait}. */
  final List<HeldMonitor> monitors = new ArrayList<>();

  private ThreadView(Thread thread, @Nullable Adoption adoption, ThreadSnapshot snapshot) {
    this.thread = thread;
    complete = true;
    state = stateOf(adoption, snapshot);
    StackTraceElement[] real = snapshot.stack();
    stack = adoption == null ? real : StackTraces.asOnPlatform(withoutBeanHooks(real));
    inNative =
        state == Thread.State.RUNNABLE
            && ((adoption != null && adoption.isInIo())
                || (stack.length > 0 && stack[0].isNativeMethod()));
    Object blocker = snapshot.blockedOn();
    if (state == Thread.State.RUNNABLE) {
      lock = null;
    } else {
      lock = adoption != null && isParked() ? LockSupport.getBlocker(thread) : blocker;
    }
    lockOwner = isParked() ? Locks.owner(lock) : runningOn(snapshot.monitorOwner());
    for (HeldMonitor held : snapshot.heldMonitors()) {
      if (isParked() || held.monitor() != blocker) {
        addIfShown(held, real);
      }
    }
  }

  /** One that is running or has not begun to, and so waits for no lock. */
  private ThreadView(Adoption adoption) {
    thread = adoption.visible;
    state = Thread.State.RUNNABLE;
    stack = StackTraces.of(adoption);
    inNative = adoption.isInIo() || (stack.length > 0 && stack[0].isNativeMethod());
    lock = null;
    lockOwner = null;
    complete = false;
  }

  /**
   * Takes the thread that the application knows, and returns null if it has ended. The monitors of
   * a running thread take a millisecond to find, and are left out unless they are asked for.
   */
  static @Nullable ThreadView of(Thread thread, boolean withMonitors) {
    Adoption adoption = Adoption.of(thread);
    if (adoption == null && !thread.isAlive()) {
      return null;
    }
    Thread running = adoption == null ? thread : adoption.hidden;
    ThreadSnapshot snapshot =
        withMonitors || thread.getState() != Thread.State.RUNNABLE
            ? Stacks.of(running)
            : Stacks.ifAtRest(running);
    if (snapshot == null && adoption != null && thread.isAlive()) {
      return new ThreadView(adoption);
    }
    return snapshot == null || snapshot.state() == Thread.State.TERMINATED
        ? null
        : new ThreadView(thread, adoption, snapshot);
  }

  boolean isBlocked() {
    return state == Thread.State.BLOCKED;
  }

  boolean isParked() {
    return (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
        && !isIn(Object.class);
  }

  boolean isIn(Class<?> type) {
    return stack.length > 0 && stack[0].getClassName().equals(type.getName());
  }

  /** The JVM takes a wait for a socket or for a P as a park. */
  private static Thread.State stateOf(@Nullable Adoption adoption, ThreadSnapshot snapshot) {
    boolean runnable =
        adoption != null
            && (adoption.state() == Thread.State.RUNNABLE || snapshot.state() == Thread.State.NEW);
    return runnable ? Thread.State.RUNNABLE : snapshot.state();
  }

  private static @Nullable Thread runningOn(@Nullable Thread osThread) {
    Thread running = osThread instanceof Machine m ? m.runningThread() : osThread;
    return running == null ? null : ThreadLink.visible(running);
  }

  /** Frames have gone from the top of the stack, and their monitors go with them. */
  private void addIfShown(HeldMonitor held, StackTraceElement[] real) {
    if (held.depth() < 0 || held.depth() >= real.length) {
      monitors.add(new HeldMonitor(held.monitor(), -1)); // entered through JNI
      return;
    }
    for (int depth = 0; depth < stack.length; depth++) {
      if (stack[depth] == real[held.depth()]) { // equal frames recur
        monitors.add(new HeldMonitor(held.monitor(), depth));
      }
    }
  }

  /** A thread that is asking the bean shows the bean's own method on top. */
  private static StackTraceElement[] withoutBeanHooks(StackTraceElement[] stack) {
    int first = stack.length;
    while (first > 0 && !stack[first - 1].getClassName().equals(BEAN_HOOKS)) {
      first--;
    }
    return Arrays.copyOfRange(stack, first, stack.length);
  }
}
