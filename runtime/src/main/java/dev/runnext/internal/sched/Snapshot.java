package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scheduler's numbers at about one moment. Taking it stops no thread. */
public final class Snapshot {
  public final int idleProcessors;
  public final int threads;
  public final int spinningThreads;
  public final boolean needSpinning;
  public final int idleThreads;

  /** The runnable Gs outside the local queues. */
  public final int globalQueueLength;

  public final List<ProcessorState> processors = new ArrayList<>();
  public final List<MachineState> machines = new ArrayList<>();

  /** The value of an id for which there is no P, M or G. */
  public static final int NONE = -1;

  /** The queue's length leaves out runnext, as in Go. */
  public record ProcessorState(
      int id, int machine, int schedTick, int queueLength, boolean hasRunnext, int timers) {}

  /** Gs are given by thread id. */
  public record MachineState(
      int id, int processor, long goroutine, boolean spinning, boolean blocked, long locked) {}

  Snapshot(Scheduler scheduler) {
    synchronized (scheduler.idle) {
      // An orphan is counted as a spinner but has no thread yet, so it shows as an idle P.
      int orphans = scheduler.idle.orphanCount();
      idleProcessors = scheduler.idle.processorCount() + orphans;
      spinningThreads = Math.max(0, scheduler.spinners.count() - orphans);
      idleThreads = scheduler.idle.machineCount();
      for (Processor p : scheduler.processors) {
        processors.add(describe(p));
      }
    }
    needSpinning = scheduler.spinners.isNeeded();
    globalQueueLength = scheduler.sharedQueueLength();
    for (Machine m : scheduler.machines.list()) {
      machines.add(describe(m));
    }
    threads = machines.size() + 1;
  }

  private static ProcessorState describe(Processor p) {
    Machine m = p.machine;
    return new ProcessorState(
        p.id,
        m == null ? NONE : m.id,
        p.schedTick,
        p.queue.size(),
        p.queue.hasNext(),
        p.timers.size());
  }

  private static MachineState describe(Machine m) {
    Processor p = m.processor;
    return new MachineState(
        m.id,
        p.machine == m ? p.id : NONE,
        id(m.current),
        m.spinning,
        m.getState() != Thread.State.RUNNABLE,
        id(m.locked));
  }

  private static long id(@Nullable Goroutine g) {
    return g == null ? NONE : g.id();
  }
}
