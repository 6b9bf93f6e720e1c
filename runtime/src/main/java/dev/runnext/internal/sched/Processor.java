package dev.runnext.internal.sched;

import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.Contended;
import org.jspecify.annotations.Nullable;

/**
 * P: the right to run a G, with the queue and timers that go with it. It has one owner at a time:
 * an M, sysmon, or the {@link IdlePool}. The owner writes the plain fields; other threads read the
 * counters only as hints.
 */
@Contended
final class Processor {
  final int id;
  final LocalRunQueue queue;
  final TimerHeap timers = new TimerHeap();

  /** The M that owns it, for sysmon to look at. */
  volatile @Nullable Machine machine;

  /** Counts the Gs run, except those that inherited a slice from runnext. */
  int schedTick;

  /** Counts time slices: as schedTick, and also each change of owner. */
  int slices;

  /** Counts every G run. */
  int runs;

  /** Taken out of use by a lower gomaxprocs. Guarded by the idle pool's lock. */
  boolean retired;

  Processor(int id, GlobalRunQueue global) {
    this.id = id;
    this.queue = new LocalRunQueue(LocalRunQueue.CAPACITY, global);
  }

  void beginSlice() {
    schedTick++;
    slices++;
  }

  /** Reads {@link #runs} afresh, from any thread. */
  int observeRuns() {
    VarHandle.acquireFence();
    return runs;
  }
}
