package dev.runnext.internal.diagnose;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.ServiceThreads;
import dev.runnext.internal.sched.Snapshot;
import dev.runnext.internal.sched.Snapshot.MachineState;
import dev.runnext.internal.sched.Snapshot.ProcessorState;

/** Prints Go's schedtrace line. It has its own thread, so a blocked stderr holds up only that. */
public final class SchedTrace implements Runnable {
  private final Scheduler scheduler;
  private final Stderr stderr;
  private final long period;
  private final boolean detailed;

  public SchedTrace(Scheduler scheduler, Stderr stderr, long periodNanos, boolean detailed) {
    this.scheduler = scheduler;
    this.stderr = stderr;
    this.period = periodNanos;
    this.detailed = detailed;
  }

  public void start() {
    ServiceThreads.create("schedtrace", this).start();
  }

  @Override
  public void run() {
    long first = Clock.now();
    for (long elapsed = 0; ; elapsed = Clock.now() - first) {
      try {
        stderr.write(format(scheduler.snapshot(), elapsed / Clock.MILLISECOND));
      } catch (OutOfMemoryError e) {
        // This line is lost; the next may fit.
      }
      long next = (elapsed / period + 1) * period;
      for (long left; (left = next - (Clock.now() - first)) > 0; ) {
        Carriers.park(left);
      }
    }
  }

  private String format(Snapshot state, long millis) {
    StringBuilder text = new StringBuilder("SCHED ").append(millis).append("ms:");
    text.append(" gomaxprocs=").append(state.processors.size());
    text.append(" idleprocs=").append(state.idleProcessors);
    text.append(" threads=").append(state.threads);
    text.append(" spinningthreads=").append(state.spinningThreads);
    text.append(" needspinning=").append(state.needSpinning ? 1 : 0);
    text.append(" idlethreads=").append(state.idleThreads);
    text.append(" runqueue=").append(state.globalQueueLength);
    if (detailed) {
      appendDetail(text, state);
      GoroutineLines.appendTo(text, scheduler);
    } else {
      appendSummary(text, state);
    }
    return text.append('\n').toString();
  }

  private static void appendSummary(StringBuilder text, Snapshot state) {
    text.append(" [");
    for (ProcessorState p : state.processors) {
      text.append(' ').append(p.queueLength());
    }
    text.append(" ] schedticks=[");
    for (ProcessorState p : state.processors) {
      text.append(' ').append(Integer.toUnsignedLong(p.schedTick()));
    }
    text.append(" ]");
  }

  private static void appendDetail(StringBuilder text, Snapshot state) {
    for (ProcessorState p : state.processors) {
      text.append("\n  P").append(p.id());
      text.append(": status=").append(p.machine() == Snapshot.NONE ? 0 : 1);
      text.append(" schedtick=").append(Integer.toUnsignedLong(p.schedTick()));
      text.append(" m=").append(id(p.machine()));
      text.append(" runqsize=").append(p.queueLength());
      text.append(" timerslen=").append(p.timers());
    }
    for (MachineState m : state.machines) {
      text.append("\n  M").append(m.id());
      text.append(": p=").append(id(m.processor()));
      text.append(" curg=").append(id(m.goroutine()));
      text.append(" spinning=").append(m.spinning());
      text.append(" blocked=").append(m.blocked());
      text.append(" lockedg=").append(id(m.locked()));
    }
  }

  private static String id(long id) {
    return id == Snapshot.NONE ? "nil" : Long.toString(id);
  }
}
