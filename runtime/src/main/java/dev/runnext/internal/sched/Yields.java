package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/** A running G's side of preemption: what an armed check does. */
public final class Yields {
  /**
   * A yield moves frames to the heap and frees the M's stack. Past the size of a default stack, a G
   * stays mounted, so that endless recursion still ends in StackOverflowError and not in a full
   * heap.
   */
  private static final long MAX_FROZEN_BYTES = 1 << 20;

  /**
   * About one small request, and 30 times the cost of the yield. Under load, H2's p99 doubled with
   * a turn of four requests.
   */
  private static final long INPUT_TURN = 25 * Clock.MICROSECOND;

  private Yields() {}

  /** Inlined, so that the call after it is rare in every profile and costs its caller no spills. */
  @ForceInline
  public static boolean isRequested() {
    return Carriers.current() instanceof Machine m && m.requested;
  }

  /** Gives up the P, or tells sysmon that the G cannot. Call only if {@link #isRequested}. */
  @DontInline
  public static void answer() {
    Machine m = (Machine) Carriers.current();
    Goroutine g = m.current;
    if (g == null || m.holding || !VirtualThreads.isRunningItsOwnCode(g.thread)) {
      return;
    }
    m.requested = false;
    m.refused =
        m.dedicated || m.syscallDepth > 0 || m.unyieldingDepth > 0 || !Headroom.isAvailable();
    if (m.refused || rejoin(m)) {
      return;
    }
    m.scheduler.sysmon.requestAnswered();
    if (!m.hasNativeState && m.locked == null) {
      unmount(m);
    } else if (VirtualThreads.mayHoldPinningMonitor()) {
      m.refused = true; // nothing would move it ahead of the hogs for those who need that monitor
    } else {
      yieldInPlace(m, g);
    }
  }

  /** Until {@link #allow}, the caller neither unmounts nor waits in place for a P. Calls nest. */
  public static void forbid() {
    Carriers.pin();
    if (Carriers.current() instanceof Machine m) {
      m.unyieldingDepth++;
    }
  }

  public static void allow() {
    if (Carriers.current() instanceof Machine m) {
      m.unyieldingDepth--;
    }
    Carriers.unpin();
  }

  /** Whether the caller's {@code Thread.yield} has nobody to give way to, and is thereby done. */
  public static boolean yieldsToNobody() {
    Machine m = Machine.ofCurrentGoroutine();
    return m != null && !m.preempting && m.loop.finder.resumesInPlace();
  }

  /**
   * Before a socket read or a select. A G whose peer always answers at once never parks, and would
   * hold up the others until it was taken for a hog. So it gives way between two requests.
   */
  public static void beforeInput() {
    Machine m = Machine.ofCurrentGoroutine();
    if (m == null || m.hasNativeState || m.locked != null || m.scheduler.hasFreeProcessor()) {
      return;
    }
    long now = Clock.now();
    if (m.inputTurnEnds == 0) {
      m.inputTurnEnds = now + INPUT_TURN;
    } else if (now > m.inputTurnEnds) {
      endInputTurn(m);
    }
  }

  @DontInline
  private static void endInputTurn(Machine m) {
    m.inputTurnEnds = Clock.NEVER; // one try is enough for a G that is pinned
    m.endingInputTurn = true;
    try {
      yieldUnlessDeep();
    } finally {
      if (Carriers.current() == m) {
        m.endingInputTurn = false;
      }
    }
  }

  /** A G that lost its P need not yield if another is free. */
  private static boolean rejoin(Machine m) {
    Carriers.pin();
    try {
      boolean rejoined = !m.hasLent() && Syscalls.takeFreeProcessor(m);
      if (rejoined) {
        m.lend();
      }
      return rejoined;
    } finally {
      Carriers.unpin();
    }
  }

  private static void yieldInPlace(Machine m, Goroutine g) {
    Carriers.pin();
    try {
      m.claim();
      m.loop.waitInQueue(g, /* preempted= */ true);
      m.lend();
    } finally {
      Carriers.unpin();
    }
  }

  private static void unmount(Machine m) {
    m.preempting = true;
    try {
      yieldUnlessDeep();
    } finally {
      // An M clears the flag after an unmount, so it is still set only if the yield failed.
      if (Carriers.current() == m && m.preempting) {
        m.preempting = false;
        m.refused = true;
      }
    }
  }

  private static void yieldUnlessDeep() {
    if (VirtualThreads.frozenStackBytes(Thread.currentThread()) <= MAX_FROZEN_BYTES) {
      Thread.yield();
    }
  }
}
