package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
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
public final class Machine extends Thread {
  private static final AtomicIntegerFieldUpdater<Machine> LENT =
      AtomicIntegerFieldUpdater.newUpdater(Machine.class, "lent");

  final int id;
  final Scheduler scheduler;
  private final WorkFinder finder;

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

  /** Sysmon wants the running G to yield. Sysmon sets it, and this M clears it. */
  volatile boolean requested;

  /** The running G tried to yield and could not. Cleared with each new request. */
  volatile boolean refused;

  /** The running G is unmounting in answer to a request. */
  boolean preempting;

  /** Counts the Gs run. */
  int runs;

  /** Above 0 in a call that may block in the kernel. */
  int syscallDepth;

  /** Counts such calls. */
  int syscalls;

  /** The running G has called native code that may keep state in this OS thread. */
  boolean hasNativeState;

  /** The G that has locked itself to this M, and how many times. */
  @Nullable Goroutine locked;

  int lockCount;

  /** A new M starts as a spinner on the given P. */
  Machine(Scheduler scheduler, ThreadGroup group, int id, Processor p) {
    super(group, null, "runnext-m" + id, 0, /* inheritThreadLocals= */ false);
    this.scheduler = scheduler;
    this.id = id;
    this.processor = p;
    this.finder = new WorkFinder(scheduler, this);
    this.offered = p;
    setDaemon(true);
  }

  /** The M on which the caller is running a G, or null. */
  @ForceInline
  static @Nullable Machine ofCurrentGoroutine() {
    return Carriers.current() instanceof Machine m && m != Thread.currentThread() ? m : null;
  }

  /** The thread that it is running, as a hint. */
  public @Nullable Thread runningThread() {
    Goroutine g = current;
    return g == null ? null : g.thread;
  }

  /** Changes whenever a run ends or begins. */
  public int runs() {
    return runs;
  }

  /** Whether its G has been asked to yield, and could do so at an armed check. */
  public boolean owesYield() {
    return requested && !refused && !isBlocked();
  }

  boolean isBlocked() {
    return syscallDepth > 0 || getState() != State.RUNNABLE;
  }

  @Override
  public void run() {
    acceptOffer(/* asSpinner= */ true);
    while (true) {
      Goroutine g = finder.findRunnable();
      Machine owner = g.boundTo;
      if (owner != null) {
        holding = false;
        owner.offer(processor);
        continue;
      }
      execute(g);
      while (locked != null) {
        if (!waitForLocked(g)) {
          scheduler.machines.exited(this);
          return;
        }
        execute(g);
      }
      requeueIfRunnable(g);
    }
  }

  private void execute(Goroutine g) {
    current = g;
    runs++;
    processor.runs++;
    syscallDepth = 0;
    hasNativeState = false;
    lend();
    try {
      VirtualThreads.run(g.thread);
    } catch (OutOfMemoryError e) {
      // From the JDK's bookkeeping after the run. Its own scheduler drops this too, and carries on.
    }
    claim();
    current = null;
    if (VirtualThreads.isTerminated(g.thread)) {
      scheduler.census.countExit(this);
    }
  }

  private void requeueIfRunnable(Goroutine g) {
    boolean preempted = takePreempting();
    boolean runnable = g.finishRun();
    if (!holding) {
      // This M looks at the queues and timers as it goes idle, so it wakes no other.
      if (runnable) {
        scheduler.global.put(g);
      }
    } else if (runnable && !VirtualThreads.hasYielded(g.thread)) {
      if (processor.queue.putNext(g)) {
        scheduler.spinners.wakeOne();
      }
    } else if (runnable && processor.queue.isEmpty() && scheduler.global.isEmpty()) {
      processor.queue.put(g); // the same order as the global queue gives, without its lock
    } else if (runnable) {
      scheduler.readyGlobally(g);
    }
    if (holding && preempted) {
      processor.slices++;
    }
  }

  /** Runs nothing else until the locked G has a P again. Returns false if it has exited instead. */
  private boolean waitForLocked(Goroutine g) {
    takePreempting();
    boolean exited = VirtualThreads.isTerminated(g.thread);
    if (g.finishRun()) {
      scheduler.global.put(g);
    }
    handOffProcessor();
    if (!exited) {
      awaitOffer();
    }
    return !exited;
  }

  /** Queues the G that is still mounted here, and blocks until it comes up and brings a P. */
  void waitInQueue(Goroutine g) {
    g.boundTo = this;
    scheduler.global.put(g);
    handOffProcessor();
    awaitOffer();
    g.boundTo = locked == g ? this : null;
  }

  /** Leaves queued Gs and timers to another M, whether or not this one still has its P. */
  void handOffProcessor() {
    if (holding) {
      holding = false;
      scheduler.spinners.handOff(processor);
    } else {
      scheduler.spinners.wakeOne();
    }
  }

  private boolean takePreempting() {
    boolean was = preempting;
    preempting = false;
    return was;
  }

  /** For sysmon: asks the running G to yield. */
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

  private void awaitOffer() {
    while (!acceptOffer(/* asSpinner= */ false)) {
      Carriers.park(0);
    }
  }
}
