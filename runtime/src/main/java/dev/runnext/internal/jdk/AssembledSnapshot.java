package dev.runnext.internal.jdk;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A snapshot for JDK 21, whose JVM takes none: it is put together from separate questions. */
final class AssembledSnapshot implements ThreadSnapshot {
  private static final int MAX_LOOKS = 3;

  private final Thread.State state;
  private final StackTraceElement[] stack;
  private final @Nullable Object parkBlocker;

  private AssembledSnapshot(Thread thread) {
    state = thread.getState();
    parkBlocker = LockSupport.getBlocker(thread);
    stack = thread.getStackTrace();
  }

  static @Nullable ThreadSnapshot of(Thread thread) {
    AssembledSnapshot snapshot = new AssembledSnapshot(thread);
    for (int looks = 1; looks < MAX_LOOKS && snapshot.state != thread.getState(); looks++) {
      snapshot = new AssembledSnapshot(thread);
    }
    return thread.isAlive() ? snapshot : null;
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
    return parkBlocker;
  }

  @Override
  public List<HeldMonitor> heldMonitors() {
    return List.of();
  }
}
