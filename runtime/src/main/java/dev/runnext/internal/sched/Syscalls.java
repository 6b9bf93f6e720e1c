package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Brackets calls that may block the OS thread. A short call costs a few plain stores and keeps its
 * P. If sysmon took the P meanwhile, the G waits for one without unmounting: the caller may hold
 * state that belongs to this OS thread. For any thread but a G, these do nothing.
 */
public final class Syscalls {
  private Syscalls() {}

  /** Go's entersyscall. Calls nest. */
  @ForceInline
  public static void enter() {
    Machine m = Machine.ofCurrentThread();
    if (m != null) {
      enter(m);
    }
  }

  /** As {@link #enter}, for code outside the JDK: preemption will not move the G from this M. */
  @ForceInline
  public static void enterNative() {
    Machine m = Machine.ofCurrentThread();
    if (m != null) {
      m.hasNativeState = true;
      enter(m);
      if (!m.dedicated && ThreadLink.ofRunning(Thread.currentThread()) != null) {
        leaveScheduler(m);
      }
    }
  }

  /** Whether the caller is a G that blocks on an OS thread of its own. */
  public static boolean hasLeftScheduler() {
    return Carriers.current() instanceof Machine m && m.dedicated;
  }

  /**
   * As {@link #hasLeftScheduler}, but the answer holds for a whole socket or pipe call: at its
   * start the JDK notes whether a close must wake the caller through the poller or by a signal.
   */
  public static boolean waitsForIoOnTheOs() {
    return Carriers.current() instanceof Machine m && m.dedicated && !m.ioPredatesLeaving;
  }

  /** Call just before the JDK takes that note. */
  public static void beginIo() {
    PinnedWaits.leaveIfDue();
    if (Carriers.current() instanceof Machine m && m.dedicated) {
      m.ioPredatesLeaving = false;
    }
  }

  /**
   * A platform thread's native code may rely on its OS thread for good, so an adopted one keeps its
   * M. It gives its P up, or else each of its later waits would be a handoff.
   */
  @DontInline
  static void leaveScheduler(Machine m) {
    Goroutine g = m.current;
    if (g == null
        || m.holding
        || !VirtualThreads.isRunningItsOwnCode(g.thread)
        || !Headroom.isAvailable()) {
      return;
    }
    Carriers.pin(); // never undone
    m.dedicated = true;
    ThreadLocking.update(m, g);
    m.ioPredatesLeaving = PinnedWaits.wereTooMany(g);
    m.claim();
    m.scheduler.probes.handedOff(m, m.processor, Probe.Handoff.LEFT_SCHEDULER);
    m.handOffProcessor();
    m.scheduler.machines.exited(m);
  }

  /** Go's entersyscallblock: the call is sure to block, so the P goes at once. */
  public static void enterBlocking() {
    Machine m = Machine.ofCurrentThread();
    if (m == null) {
      return;
    }
    enter(m);
    if (m.dedicated) {
      return;
    }
    PinnedWaits.noteHandoff(m);
    if (!m.holding && Headroom.isAvailable() && m.claim()) {
      Carriers.pin();
      try {
        m.scheduler.probes.handedOff(m, m.processor, Probe.Handoff.PINNED_PARK);
        m.handOffProcessor();
        if (m.current != null) {
          m.scheduler.wakeUps.lockHolders.noteIfBlocked(m.current);
        }
      } finally {
        Carriers.unpin();
      }
    }
  }

  /** Go's exitsyscall. The depth is 0 already if the G has unmounted since it entered. */
  @ForceInline
  public static void exit() {
    Machine m = Machine.ofCurrentThread();
    if (m != null && m.syscallDepth > 0 && --m.syscallDepth == 0 && !m.hasLent() && !m.dedicated) {
      try {
        regainProcessor(m);
      } catch (StackOverflowError e) {
        // The G runs on without a P, until it next blocks or is asked to yield.
      }
    }
  }

  @ForceInline
  private static void enter(Machine m) {
    m.syscalls++;
    m.syscallDepth++;
  }

  @DontInline
  private static void regainProcessor(Machine m) {
    Goroutine g = m.current;
    if (g == null || m.holding || !Headroom.isAvailable()) {
      return;
    }
    // Queueing for a P inside a contended monitor would hold up all who wait for that.
    PinnedWaits.leaveIfDue();
    if (m.dedicated) {
      return;
    }
    Carriers.pin();
    try {
      if (!takeFreeProcessor(m)) {
        m.loop.waitInQueue(g, /* preempted= */ false);
      }
      m.lend();
    } finally {
      Carriers.unpin();
    }
  }

  /** For a pinned G whose M has no P. */
  static boolean takeFreeProcessor(Machine m) {
    boolean taken = m.acquire(m.scheduler.idle.takeProcessor(), /* asSpinner= */ false);
    if (taken && m.current != null) {
      m.scheduler.probes.running(m.current, m.processor);
    }
    return taken;
  }
}
