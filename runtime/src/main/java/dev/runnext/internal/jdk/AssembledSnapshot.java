package dev.runnext.internal.jdk;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot for JDK 21, whose JVM takes none: it is put together from separate questions. The
 * monitors that the thread holds stay unknown.
 */
final class AssembledSnapshot implements ThreadSnapshot {
  private static final int MAX_LOOKS = 3;

  private final Thread.State state;
  private final StackTraceElement[] stack;
  private final @Nullable Object parkBlocker;
  private final @Nullable MonitorWait monitorWait;

  private AssembledSnapshot(Thread thread) {
    state = thread.getState();
    parkBlocker = LockSupport.getBlocker(thread);
    stack = thread.getStackTrace();
    Thread osThread = thread.isVirtual() ? VirtualThreads.carrier(thread) : thread;
    monitorWait =
        osThread != null && (state == Thread.State.BLOCKED || ThreadSnapshot.inWait(stack))
            ? MonitorWait.of(osThread)
            : null;
  }

  static @Nullable ThreadSnapshot of(Thread thread) {
    AssembledSnapshot snapshot = new AssembledSnapshot(thread);
    for (int looks = 1; looks < MAX_LOOKS && snapshot.isTorn(thread); looks++) {
      snapshot = new AssembledSnapshot(thread);
    }
    return thread.isAlive() ? snapshot : null;
  }

  private boolean isTorn(Thread thread) {
    return state != thread.getState() || (state == Thread.State.BLOCKED && monitorWait == null);
  }

  @Override
  public Thread.State state() {
    return state;
  }

  @Override
  public StackTraceElement[] stack() {
    return stack;
  }

  @Override
  public @Nullable Object blockedOn() {
    return monitorWait == null ? parkBlocker : monitorWait.monitor();
  }

  @Override
  public @Nullable Thread monitorOwner() {
    return monitorWait == null ? null : monitorWait.owner();
  }

  @Override
  public List<HeldMonitor> heldMonitors() {
    return List.of();
  }
}
