package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * M: an OS thread that runs Gs.
 *
 * <p>An M <em>holds</em> its P only in the scheduler's own code. For the time of a G's code it
 * <em>lends</em> the P: it puts the P's number in {@link #lent}, and whoever swaps that to 0, the M
 * or sysmon, owns the P. That one word is why sysmon can take the P of a thread that is blocked
 * anywhere at all.
 *
 * <p>Only this thread writes the plain fields. Sysmon reads some of them, as hints.
 */
@Contended
public final class Machine extends ServiceThreads.ServiceThread {
  private static final AtomicIntegerFieldUpdater<Machine> LENT =
      AtomicIntegerFieldUpdater.newUpdater(Machine.class, "lent");

  final int id;
  final Scheduler scheduler;
  final MonitorWaiters monitorWaiters = new MonitorWaiters();
  final Runaways.Entry asRunaway = new Runaways.Entry(this);
  final RunLoop loop;

  /** The P that it owns, or last owned. */
  Processor processor;

  boolean holding;
  boolean spinning;

  /** It is dispatching socket events, whose Gs never go to runnext. */
  boolean polling;

  /** The lent P's id plus one, or 0. */
  private volatile int lent;

  /** A P given to this M while it sleeps. */
  private volatile @Nullable Processor offered;

  @Nullable Goroutine current;

  /** The running G is to yield. Sysmon or a waker sets it, and this M clears it. */
  volatile boolean requested;

  /** The running G tried to yield and could not. Cleared with each new request. */
  volatile boolean refused;

  /** The running G is unmounting in answer to a request. */
  boolean preempting;

  /** The running G has not run before. */
  boolean firstRun;

  /** Counts the Gs run. */
  int runs;

  /** Those of them that were the locked G's, for which this M had kept itself. */
  int lockedRuns;

  /** When the running G has had its turn at reading sockets, or 0 until it first reads. */
  long inputTurnEnds;

  /** The running G is unmounting because that turn is over. */
  boolean endingInputTurn;

  /** Counts the Gs that it has made runnable. */
  int wakeUps;

  /** The value of {@link #runs} for which no check is left to arm. The armer writes it. */
  private volatile int unarmableRun = -1;

  /** Above 0 in a call that may block in the kernel. */
  int syscallDepth;

  /** Counts such calls. */
  int syscalls;

  /** Above 0 while the running G holds something that an M may wait for with its P. */
  int unyieldingDepth;

  /** The running G has called native code that may keep state in this OS thread. */
  boolean hasNativeState;

  /** The G that is locked to this M, and how many times it has asked for that. */
  @Nullable Goroutine locked;

  int lockCount;

  /** That G is locked for the sake of its stack: see {@link DeepStacks}. */
  boolean keepsDeepStack;

  /** That G has pinned itself too: see {@link SpentStacks}. */
  boolean pinsSpentStack;

  /** How much more stack its Gs may unmount before one's whole stack is measured. */
  int bytesUntilSample;

  /** It has more stack than it asked for. */
  boolean hasLargeStack;

  /** Its G is in a run queue, still mounted. */
  volatile boolean inQueue;

  /** Its G has left the scheduler and taken this thread along, for life. */
  volatile boolean dedicated;

  /** That G may be in a socket or pipe call which it began as a goroutine. */
  boolean ioPredatesLeaving;

  /** Sysmon's: the sum of its samples of Gs on this M. */
  private long chargedNanos;

  /** It must be offered a P before it starts, and then starts as a spinner. */
  Machine(Scheduler scheduler, int id) {
    super("m" + id, null);
    this.scheduler = scheduler;
    this.id = id;
    this.processor = scheduler.processors[0];
    this.loop = new RunLoop(scheduler, this);
  }

  /** The M on which the caller is running a G under the scheduler, or null. */
  @ForceInline
  static @Nullable Machine ofCurrentGoroutine() {
    Machine m = ofCurrentThread();
    return m == null || m.dedicated ? null : m;
  }

  /** The same, whether or not the G has left the scheduler. */
  @ForceInline
  static @Nullable Machine ofCurrentThread() {
    return Carriers.current() instanceof Machine m && m != Thread.currentThread() ? m : null;
  }

  /** The G that it is running, as a hint. */
  public @Nullable Goroutine runningGoroutine() {
    return current;
  }

  /** That G's thread. */
  public @Nullable Thread runningThread() {
    Goroutine g = current;
    return g == null ? null : g.thread;
  }

  public int id() {
    return id;
  }

  /** Whether it has a P, as a hint. */
  public boolean hasProcessor() {
    return processor.machine == this;
  }

  /** Whether its G is in a call that may block in the kernel, as a hint. */
  public boolean isInSyscall() {
    return syscallDepth > 0;
  }

  /** Changes whenever a run or such a call begins. */
  public int calls() {
    return runs + syscalls;
  }

  /** For this thread: whether the Gs that it wakes now were waiting for a socket. */
  public boolean isPolling() {
    return polling;
  }

  /** Changes whenever a run ends or begins. */
  public int runs() {
    return runs;
  }

  /** Whether its G has been asked to yield, and could do so at an armed check. */
  public boolean owesYield() {
    return requested && !refused && !isBlocked();
  }

  /** How much of this thread's processor time has gone into the {@link Usage} of Gs. */
  public long chargedNanos() {
    return chargedNanos;
  }

  /** For sysmon: the G has been running here for this long. Returns null in a full heap. */
  @Nullable Usage charge(Goroutine g, long nanos) {
    Usage usage;
    try {
      usage = g.usage();
    } catch (OutOfMemoryError e) {
      return null;
    }
    usage.cpuNanos = usage.cpuNanos() + nanos;
    chargedNanos += nanos;
    return usage;
  }

  public void markUnarmable(int run) {
    unarmableRun = run;
  }

  boolean isUnarmable() {
    return unarmableRun == runs;
  }

  boolean isBlocked() {
    return syscallDepth > 0 || getState() != State.RUNNABLE;
  }

  @Override
  public void run() {
    DeepStacks.prepare(this);
    acceptOffer(/* asSpinner= */ true);
    loop.run();
    scheduler.machines.exited(this);
  }

  /** Leaves queued Gs and timers to another M, whether or not this one still has its P. */
  void handOffProcessor() {
    if (holding) {
      holding = false;
      monitorWaiters.clear();
      scheduler.wakeUps.unmarkCuttable(processor);
      scheduler.spinners.handOff(processor);
    } else {
      scheduler.spinners.wakeOne();
    }
  }

  /** Asks the running G to yield. */
  void request() {
    refused = false;
    requested = true;
  }

  boolean takeRequest() {
    boolean was = requested;
    if (was) {
      requested = false;
    }
    return was;
  }

  void lend() {
    holding = false;
    LENT.lazySet(this, processor.id + 1); // pairs with the swap in claim or retake
  }

  /** Takes the lent P back, and returns false if there is none. */
  boolean claim() {
    holding = LENT.getAndSet(this, 0) != 0;
    return holding;
  }

  /** For sysmon: takes the P, if this M has lent it. */
  boolean retake(Processor p) {
    return LENT.compareAndSet(this, p.id + 1, 0);
  }

  @ForceInline
  boolean hasLent() {
    return lent != 0;
  }

  /** Becomes the holder of a P that the caller owns. Returns false if given none. */
  boolean acquire(@Nullable Processor p, boolean asSpinner) {
    if (p == null) {
      return false;
    }
    processor = p;
    holding = true;
    spinning = asSpinner;
    requested = false;
    p.slices++;
    p.machine = this;
    return true;
  }

  /** Gives a P that the caller owns to this M, which waits for one and for no other giver. */
  void offer(Processor p) {
    p.machine = null;
    offered = p;
    Carriers.unpark(this);
  }

  boolean acceptOffer(boolean asSpinner) {
    Processor p = offered;
    if (p != null) {
      offered = null;
    }
    return acquire(p, asSpinner);
  }

  void awaitOffer() {
    while (!acceptOffer(/* asSpinner= */ false)) {
      Carriers.park(0);
    }
  }
}
