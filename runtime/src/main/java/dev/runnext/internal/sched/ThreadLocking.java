package dev.runnext.internal.sched;

/** Go's LockOSThread. A platform thread has its OS thread to itself already. */
public final class ThreadLocking {
  private ThreadLocking() {}

  public static void lock() {
    Machine m = Machine.ofCurrentGoroutine();
    if (m != null && m.current != null) {
      m.lockCount = Math.incrementExact(m.lockCount);
      m.locked = m.current;
      m.locked.boundTo = m;
    }
  }

  public static void unlock() {
    Machine m = Machine.ofCurrentGoroutine();
    if (m != null && m.locked != null && m.lockCount > 0 && --m.lockCount == 0 && !m.servesOneG) {
      m.locked.boundTo = null;
      m.locked = null;
    }
  }
}
