package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.CarrierStack;
import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.Classes;
import dev.runnext.internal.jdk.Locks;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the scheduler's parts together, and is where runnable Gs and timers enter it.
 *
 * <p>Two rules hold throughout the package. An M can lose its P at any instruction of application
 * code, so every entry starts with {@link Machine#claim}. And a virtual thread takes the package's
 * locks only while pinned, so no lock is ever held by, or promised to, a G that needs a P.
 */
public final class Scheduler {
  public static final int MAX_PROCESSORS = 1024;

  public final Probes probes = new Probes(this);
  final GlobalRunQueue global = new GlobalRunQueue();

  /**
   * The Gs that others may be waiting for, and which therefore get every second slice: those back
   * from a handoff, and those that hold a lock or are next in line for it. In the global queue,
   * each G ahead of such a one could block on its lock while pinned, and so use up an M.
   */
  final GlobalRunQueue urgent = new GlobalRunQueue();

  final Network network = new Network();
  final Census census = new Census();
  final IdlePool idle;
  final Spinners spinners;
  final Watchers watchers;
  final MachinePool machines;
  final WakeUpPreemption wakeUps;
  final Sysmon sysmon;

  /** The Ps in use, indexed by id. Replaced under the idle pool's lock, as is the next. */
  volatile Processor[] processors = {};

  /** Every P ever made. Those past {@link #processors} are retired, or soon will be. */
  volatile Processor[] allProcessors = {};

  /** {@code notices} prints a line for the user, and must not block. */
  public Scheduler(
      int gomaxprocs,
      int maxThreads,
      boolean wakeUpPreemption,
      Preemptor preemptor,
      Consumer<String> notices) {
    idle = new IdlePool(this);
    spinners = new Spinners(this);
    watchers = new Watchers(this);
    machines = new MachinePool(this, maxThreads, notices);
    wakeUps = new WakeUpPreemption(this, preemptor, wakeUpPreemption);
    sysmon = new Sysmon(this, preemptor);
    resize(gomaxprocs);
  }

  public void start() {
    Classes.initialise(
        Carriers.class,
        CarrierStack.class,
        VirtualThreads.class,
        Locks.class,
        ThreadLink.class,
        Goroutine.class,
        Machine.class,
        DeepStacks.class,
        SpentStacks.class,
        ThreadLocking.class,
        Thief.class,
        // Hogs that raced to link these in their first check would show as blocked.
        Yields.class,
        Headroom.class,
        Probe.Stop.class);
    sysmon.start();
  }

  public Goroutine newGoroutine(Thread thread) {
    return new Goroutine(this, thread);
  }

  public int gomaxprocs() {
    return processors.length;
  }

  /** Changes the number of Ps. A surplus P retires when its present slice ends. */
  public void setGomaxprocs(int count) {
    if (count < 1 || count > MAX_PROCESSORS) {
      throw new IllegalArgumentException(
          "gomaxprocs must be from 1 to " + MAX_PROCESSORS + ", not " + count);
    }
    Headroom.demand();
    Carriers.pin();
    try {
      resize(count);
      spinners.wakeOne();
    } finally {
      Carriers.unpin();
    }
  }

  /** Returns the previous limit. Threads above a new, lower limit stay. */
  public int setMaxThreads(int count) {
    if (count < 2) {
      throw new IllegalArgumentException("maxthreads must be at least 2, not " + count);
    }
    return machines.maxThreads.getAndSet(count);
  }

  /** The Gs that have started and not ended. */
  public long goroutineCount() {
    return census.live();
  }

  public long goroutinesStarted() {
    return census.started();
  }

  /** Starts polling for I/O. Called once, before the first wait. */
  public void usePoller(NetworkPoller poller) {
    Carriers.pin();
    try {
      network.use(poller);
      spinners.wakeOne();
    } finally {
      Carriers.unpin();
    }
  }

  /** The Gs in each P's queue, runnext included, and last those outside the local queues. */
  public int[] queueLengths() {
    Processor[] all = allProcessors;
    int[] lengths = new int[all.length + 1];
    for (Processor p : all) {
      lengths[p.id] = p.queue.size() + (p.queue.hasNext() ? 1 : 0);
    }
    lengths[all.length] = sharedQueueLength();
    return lengths;
  }

  public Snapshot snapshot() {
    Carriers.pin();
    try {
      return new Snapshot(this);
    } finally {
      Carriers.unpin();
    }
  }

  /** The Ms, except those that have left with an adopted thread. */
  public List<Machine> machines() {
    Carriers.pin();
    try {
      return machines.list();
    } finally {
      Carriers.unpin();
    }
  }

  /** Adds the time-out of the G that the calling M is unmounting, or is about to. */
  public Future<?> addTimeout(Runnable task, long nanos) {
    Headroom.demand(); // on the G's own stack, if the JDK adds and cancels it there
    Timer timer = new Timer(Clock.after(nanos), task);
    // The heap has its own lock, so the M need not have this P. But if it has, a retake here would
    // only bring one M after another to that lock.
    Machine m = (Machine) Carriers.current();
    boolean claimed = !m.holding && m.claim();
    try {
      m.processor.timers.add(timer);
    } finally {
      if (claimed) {
        m.lend();
      }
    }
    return timer;
  }

  /** Whether a G waits for the calling thread's P, which makes spinning in it a waste. */
  public static boolean hasLocalWork() {
    return Carriers.current() instanceof Machine m && !m.processor.queue.isEmpty();
  }

  /** Queues a G that was started or woken. */
  void ready(Goroutine g) {
    if (wakeUps.divertIfDemoted(g)) {
      return;
    }
    if (!(Carriers.current() instanceof Machine m)) {
      readyGlobally(g);
    } else if (m.holding) {
      readyWhileScheduling(m, g);
    } else if (m.claim()) {
      Processor p = m.processor;
      boolean displaced = p.queue.putNext(g);
      m.lend();
      if (displaced) {
        findHelp();
      } else if (Thread.currentThread() != m) { // or else the waker has exited, and the M is free
        spinners.wakeOneForRunnext();
        wakeUps.cutHogOn(p);
      }
    } else {
      readyGlobally(g);
    }
  }

  void readyGlobally(Goroutine g) {
    (VirtualThreads.isEnteringMonitor(g.thread) ? urgent : global).put(g);
    findHelp();
  }

  /** Call after queueing fresh work that the caller will not run at once. */
  void findHelp() {
    spinners.wakeOne();
    wakeUps.cutAnyHog();
  }

  boolean hasFreeProcessor() {
    return idle.processorCount() > 0 || spinners.count() > 0;
  }

  /** Whether a G waits outside the local queues. */
  boolean hasSharedWork() {
    return sharedQueueLength() > 0;
  }

  int sharedQueueLength() {
    return freshSharedWork() + wakeUps.hogs.size();
  }

  /** The Gs outside the local queues that are not hogs. */
  int freshSharedWork() {
    return global.size() + urgent.size();
  }

  /** Removes a waiting G that has an M of its own, and so can run when no other M is free. */
  @Nullable Goroutine pollBound() {
    Goroutine g = urgent.pollBound();
    g = g != null ? g : global.pollBound();
    return g != null ? g : wakeUps.hogs.pollBound();
  }

  /** The M is firing timers or polling, and is about to run one G itself: it needs no help yet. */
  private void readyWhileScheduling(Machine m, Goroutine g) {
    LocalRunQueue queue = m.processor.queue;
    boolean surplus = !queue.isEmpty();
    if (m.polling) {
      queue.put(g);
    } else {
      queue.putNext(g);
    }
    if (surplus) {
      findHelp();
    }
  }

  /** Whether a G waits that no returning M can serve, since that M would run only its own. */
  boolean needsAnotherMachine() {
    return global.hasUnbound() || urgent.hasUnbound() || !wakeUps.hogs.isEmpty();
  }

  boolean hasRunnable() {
    for (Processor p : processors) {
      if (!p.queue.isEmpty()) {
        return true;
      }
    }
    return hasSharedWork();
  }

  long earliestTimer() {
    long earliest = Clock.NEVER;
    for (Processor p : allProcessors) {
      earliest = Math.min(earliest, p.timers.earliest());
    }
    return earliest;
  }

  void fireDueTimers() {
    fireDueTimersFrom(0);
  }

  /** Those of the retired Ps, where a full heap can leave some. */
  void fireStrandedTimers() {
    fireDueTimersFrom(gomaxprocs());
  }

  private void fireDueTimersFrom(int firstId) {
    Processor[] all = allProcessors;
    long now = Clock.now();
    for (int id = firstId; id < all.length; id++) {
      all[id].timers.fireDue(now);
    }
  }

  private void resize(int count) {
    synchronized (idle) {
      Processor[] all = Arrays.copyOf(allProcessors, Math.max(count, allProcessors.length));
      for (int id = allProcessors.length; id < count; id++) {
        all[id] = new Processor(id, global);
        all[id].retired = true;
      }
      allProcessors = all;
      processors = Arrays.copyOf(all, count);
      idle.matchProcessorCount();
    }
  }
}
