package dev.runnext.internal.sched;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The Ps and Ms that have nothing to do, and the pairing of one with the other. Its monitor guards
 * all of it, and is taken only when a thread goes to sleep or is woken.
 */
final class IdlePool {
  private final Scheduler scheduler;
  private final ArrayDeque<Processor> processors = new ArrayDeque<>(Scheduler.MAX_PROCESSORS);

  /** Ps that want an M when none is idle. Each counts as a spinner; sysmon makes their Ms. */
  private final ArrayDeque<Processor> orphans = new ArrayDeque<>(Scheduler.MAX_PROCESSORS);

  /**
   * A stack, so that the M with the warmest cache works and the others sleep on. A list that is
   * made with no capacity would ignore {@link #makeRoomFor} up to ten.
   */
  private final ArrayList<Machine> machines = new ArrayList<>(0);

  private volatile int processorCount;
  private volatile int orphanCount;

  IdlePool(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  int processorCount() {
    return processorCount;
  }

  int orphanCount() {
    return orphanCount;
  }

  synchronized int machineCount() {
    return machines.size();
  }

  /** The idle Ps and the orphans. */
  synchronized List<Processor> listProcessors() {
    List<Processor> all = new ArrayList<>(processors);
    all.addAll(orphans);
    return all;
  }

  boolean areAllProcessorsIdle() {
    return processorCount >= scheduler.gomaxprocs();
  }

  /** Takes a P from its owner. One that gomaxprocs has no room for passes its work on. */
  synchronized void release(Processor p) {
    p.machine = null;
    p.retired = p.id >= scheduler.gomaxprocs();
    if (p.retired) {
      p.queue.drain();
      p.timers.forwardTo(scheduler.processors[0].timers);
    } else {
      processors.push(p);
      processorCount = processors.size();
    }
    p.queue.sweep();
  }

  @Nullable Processor takeProcessor() {
    if (processorCount == 0) {
      return null;
    }
    synchronized (this) {
      Processor p = processors.poll();
      processorCount = processors.size();
      scheduler.sysmon.processorTaken(/* last= */ processorCount == 0);
      return p;
    }
  }

  /** Finds an M for a P that the caller owns and has counted as a spinner. */
  @DontInline
  void startSpinner(Processor p) {
    p.machine = null;
    Machine m;
    synchronized (this) {
      m = takeMachine();
      if (m == null) {
        orphans.add(p);
        orphanCount = orphans.size();
      }
    }
    if (m == null) {
      scheduler.sysmon.wake();
    } else {
      m.offer(p);
    }
  }

  /** The caller inherits the orphan's count as a spinner. */
  synchronized @Nullable Processor takeOrphan() {
    Processor p = orphans.poll();
    orphanCount = orphans.size();
    return p;
  }

  synchronized void returnOrphan(Processor p) {
    if (machines.isEmpty()) {
      orphans.add(p);
      orphanCount = orphans.size();
    } else {
      startSpinner(p);
    }
  }

  /** Makes sure that going idle never allocates. */
  synchronized void makeRoomFor(int machineCount) {
    machines.ensureCapacity(machineCount);
  }

  /** Lists an M as idle, unless there is an orphan for it to take instead. */
  synchronized @Nullable Processor addOrTakeOrphan(Machine m) {
    Processor orphan = takeOrphan();
    if (orphan == null) {
      machines.add(m);
    }
    return orphan;
  }

  /** Returns false if the M has been chosen for a P, which it must then wait for. */
  synchronized boolean remove(Machine m) {
    int index = machines.lastIndexOf(m);
    if (index >= 0) {
      machines.remove(index);
    }
    return index >= 0;
  }

  /** Retires the idle Ps that gomaxprocs has no room for, and revives those it has room for. */
  synchronized void matchProcessorCount() {
    Processor[] all = scheduler.allProcessors;
    for (int id = all.length - 1; id >= 0; id--) {
      Processor p = all[id];
      if (id < scheduler.gomaxprocs() && p.retired) {
        p.timers.forwardTo(null);
        release(p);
      } else if (id >= scheduler.gomaxprocs() && processors.remove(p)) {
        release(p);
      }
    }
    processorCount = processors.size();
  }

  /** Spares the M that watches the timers, if there is another. */
  private @Nullable Machine takeMachine() {
    int index = machines.size() - 1;
    if (index < 0) {
      return null;
    }
    if (index > 0 && scheduler.watchers.isWatchingTimers(machines.get(index))) {
      index--;
    }
    Machine m = machines.remove(index);
    scheduler.watchers.relieve(m);
    return m;
  }
}
