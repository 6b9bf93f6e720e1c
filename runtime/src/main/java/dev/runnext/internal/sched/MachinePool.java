package dev.runnext.internal.sched;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.DontInline;

/**
 * Makes Ms, within maxthreads. Only sysmon makes them: a G that did so would pay for it on its own
 * stack, and pass on whatever it had changed in its OS thread.
 */
final class MachinePool {
  /**
   * Ms that are made ahead, and not started. In a full heap no G can unmount, so each that wakes
   * needs an M just when none can be made, and it may be the one that would free the memory.
   */
  private static final int SPARES = 8;

  /** How long a failure to start an M is taken to mean that the next will fail too. */
  private static final long EXHAUSTION = 10 * Clock.SECOND;

  final AtomicInteger maxThreads;
  private final Scheduler scheduler;
  private final Consumer<String> notices;

  /** Guarded by its own monitor. */
  private final ArrayList<Machine> machines = new ArrayList<>(2 * SPARES);

  private volatile long exhaustedUntil;

  // Sysmon's own.
  private final ArrayDeque<Machine> spares = new ArrayDeque<>(2 * SPARES);
  private final Backoff attempts = new Backoff(Clock.SECOND);
  private int nextId = 1;
  private boolean limitReported;
  private long progressSeen;
  private long progressSeenAt;

  MachinePool(Scheduler scheduler, int maxThreads, Consumer<String> notices) {
    this.scheduler = scheduler;
    this.maxThreads = new AtomicInteger(maxThreads);
    this.notices = notices;
  }

  List<Machine> list() {
    synchronized (machines) {
      return new ArrayList<>(machines);
    }
  }

  /** The Ms and sysmon, which Go counts too. */
  int threadCount() {
    synchronized (machines) {
      return machines.size() + 1;
    }
  }

  void exited(Machine m) {
    synchronized (machines) {
      machines.remove(m);
    }
  }

  /** Gives each orphan P a new M or, failing that, keeps its work moving without one. */
  void serveOrphans(long now) {
    for (int left = scheduler.idle.orphanCount(); left > 0; left--) {
      Processor p = scheduler.idle.takeOrphan();
      if (p != null && !start(p, now)) {
        makeDo(p);
      }
    }
  }

  /** Whether no further M can be had. */
  boolean isExhausted() {
    return threadCount() >= maxThreads.get() || Clock.now() < exhaustedUntil;
  }

  /** Past the limit, one more M is allowed for each second in which nothing at all was run. */
  private boolean mayGrow(long now) {
    if (threadCount() < maxThreads.get()) {
      progressSeenAt = now;
      return true;
    }
    if (!limitReported) {
      limitReported = true;
      notices.accept(
          "runnext: reached maxthreads="
              + maxThreads
              + "; goroutines now wait for a blocked thread to return. Raise maxthreads to avoid"
              + " this.");
    }
    long progress = progress();
    boolean stalled = progress == progressSeen && now - progressSeenAt >= Clock.SECOND;
    if (progress != progressSeen || stalled || !scheduler.needsAnotherMachine()) {
      progressSeen = progress;
      progressSeenAt = now;
    }
    return stalled;
  }

  /** A G that is locked, or goes from one blocking call to the next, frees no M and is no sign. */
  private long progress() {
    long runs = 0;
    synchronized (machines) {
      for (int i = 0; i < machines.size(); i++) {
        Machine m = machines.get(i);
        runs += m.runs - m.lockedRuns;
      }
    }
    return runs;
  }

  @DontInline
  private boolean start(Processor p, long now) {
    boolean started = false;
    Machine m = null;
    try {
      if (attempts.allows(now) && mayGrow(now)) {
        m = takeSpare();
        m.offer(p);
        synchronized (machines) {
          machines.add(m);
        }
        m.start();
        started = true;
        attempts.succeeded();
      }
    } catch (OutOfMemoryError e) {
      if (m != null) {
        exited(m);
      }
      attempts.failed(now); // no heap, or the OS refused a thread; the P stays an orphan
    }
    exhaustedUntil = started ? 0 : now + EXHAUSTION;
    return started;
  }

  private Machine takeSpare() {
    try {
      while (spares.size() <= SPARES) {
        int room = threadCount() + spares.size();
        scheduler.idle.makeRoomFor(room);
        synchronized (machines) {
          machines.ensureCapacity(room);
        }
        spares.add(new Machine(scheduler, nextId));
        nextId++;
      }
    } catch (OutOfMemoryError e) {
      if (spares.isEmpty()) {
        throw e;
      }
    }
    return spares.remove();
  }

  /** Shares out the P's work, and gives the P to a waiting G that brings its own M. */
  @DontInline
  private void makeDo(Processor p) {
    p.queue.drain();
    Goroutine g = null;
    try {
      scheduler.fireDueTimers();
      g = scheduler.pollBound();
    } finally {
      if (g != null && g.boundTo != null) {
        scheduler.wakeUps.beginRun(p, g);
        g.boundTo.offer(p);
        scheduler.spinners.foundWork();
      } else {
        scheduler.idle.returnOrphan(p);
      }
    }
  }
}
