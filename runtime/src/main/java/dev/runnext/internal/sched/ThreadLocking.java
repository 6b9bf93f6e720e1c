package dev.runnext.internal.sched;

/** Go's LockOSThread. A platform thread has its OS thread to itself already. */
public final class ThreadLocking {
  private ThreadLocking() {}

  public static void lock() {
    Machine m = Machine.ofCurrentGoroutine();
    if (m != null && m.current != null) {
      Headroom.demand();
      m.lockCount = Math.incrementExact(m.lockCount);
      update(m, m.current);
    }
  }

  public static void unlock() {
    Machine m = Machine.ofCurrentGoroutine();
    if (m != null && m.current != null && m.lockCount > 0) {
      Headroom.demand();
      m.lockCount--;
      update(m, m.current);
    }
  }

  /** Locks the G to the M that has it for as long as there is a reason. */
  static void update(Machine m, Goroutine g) {
    boolean locked = m.lockCount > 0 || m.keepsDeepStack || m.dedicated;
    m.locked = locked ? g : null;
    g.boundTo = locked ? m : null;
  }
}
