package dev.runnext.internal.pool;

import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.procs.Gomaxprocs;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.Snapshot;
import dev.runnext.internal.sched.Snapshot.MachineState;
import dev.runnext.internal.sched.Snapshot.ProcessorState;
import java.util.concurrent.ForkJoinPool;

/**
 * The scheduler as {@code VirtualThreadSchedulerMXBean} and {@code jcmd} expect to find it: a pool
 * to ask for numbers. It is never given a task, so it starts no thread.
 */
public final class SchedulerView extends ForkJoinPool {
  private final Scheduler scheduler;
  private final Gomaxprocs gomaxprocs;

  public SchedulerView(Scheduler scheduler, Gomaxprocs gomaxprocs) {
    super(1);
    this.scheduler = scheduler;
    this.gomaxprocs = gomaxprocs;
  }

  @Override
  public int getParallelism() {
    return scheduler.gomaxprocs();
  }

  @Override
  public int setParallelism(int size) {
    return gomaxprocs.set(size);
  }

  @Override
  public int getPoolSize() {
    return scheduler.snapshot().machines.size();
  }

  @Override
  public int getActiveThreadCount() {
    int mounted = 0;
    for (MachineState m : scheduler.snapshot().machines) {
      mounted += m.goroutine() == Snapshot.NONE ? 0 : 1;
    }
    return mounted;
  }

  @Override
  public long getQueuedTaskCount() {
    long queued = 0;
    for (ProcessorState p : scheduler.snapshot().processors) {
      queued += p.queueLength() + (p.hasRunnext() ? 1 : 0);
    }
    return queued;
  }

  @Override
  public int getQueuedSubmissionCount() {
    return scheduler.snapshot().globalQueueLength;
  }

  @Override
  public String toString() {
    return "Runnext scheduler[parallelism = "
        + getParallelism()
        + ", size = "
        + getPoolSize()
        + ", mounted = "
        + getActiveThreadCount()
        + ", queued = "
        + (getQueuedTaskCount() + getQueuedSubmissionCount())
        + ", "
        + RewriteCounts.summary()
        + "]";
  }
}
