package dev.runnext.internal.sched;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.Contended;
import org.jspecify.annotations.Nullable;

/**
 * P: the right to run a G, with the queue and timers that go with it. It has one owner at a time:
 * an M, sysmon, or the {@link IdlePool}. The owner writes the plain fields; other threads read the
 * counters only as hints.
 */
@Contended
final class Processor {
  private static final AtomicIntegerFieldUpdater<Processor> CUTTABLE =
      AtomicIntegerFieldUpdater.newUpdater(Processor.class, "cuttable");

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

  // For Probes. An M that has lost this P may still count a preemption here.
  long preemptions;
  long steals;
  final long[] latencies = new long[Probes.LATENCY_BUCKETS];

  /** The value of {@link #runs} for which the running G is a hog. Sysmon writes it too. */
  int hogRun = -1;

  /** The same, for a hog that was taken from the hog queue. */
  int queuedHogRun = -1;

  /** Sysmon has given the hogs their turn here: they go first, and are not cut short. */
  volatile boolean hogsTurn;

  /** 1 while it runs a hog that nobody has cut short yet. */
  private volatile int cuttable;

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

  boolean isRunningHog() {
    return hogRun == observeRuns();
  }

  boolean isHogProtected() {
    return hogsTurn && queuedHogRun == runs;
  }

  /** Whether the running G became a hog here, without having waited among the others. */
  boolean isHogOutOfTurn() {
    return isRunningHog() && queuedHogRun != runs;
  }

  boolean isCuttable() {
    return cuttable != 0;
  }

  /** Returns whether this call changed it. */
  boolean setCuttable(boolean value) {
    return isCuttable() != value && CUTTABLE.compareAndSet(this, value ? 0 : 1, value ? 1 : 0);
  }
}
