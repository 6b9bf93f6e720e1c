package dev.runnext.internal.diagnose;

import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Probe.Handoff;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.Snapshot;
import java.util.Map;

/** The scheduler's numbers. Taking them looks at each P and M, and at no G that is not mounted. */
public final class Metrics {
  public final int gomaxprocs;
  public final int threads;
  public final long created;
  public final long running;
  public final long runnable;
  public final long inSyscall;
  public final long waiting;
  public final long preemptions;
  public final long handoffs;
  public final long steals;
  public final Latencies latencies;

  public Metrics(Scheduler scheduler) {
    Snapshot snapshot = scheduler.snapshot();
    gomaxprocs = snapshot.processors.size();
    threads = snapshot.threads;
    long queued = snapshot.globalQueueLength;
    for (Snapshot.ProcessorState p : snapshot.processors) {
      queued += p.queueLength() + (p.hasRunnext() ? 1 : 0);
    }
    runnable = queued;
    long[] mounted = new long[Sighting.Status.values().length];
    for (Machine m : scheduler.machines()) {
      Goroutine g = m.runningGoroutine();
      if (g != null) {
        mounted[Sighting.status(g, m.getState(), m).ordinal()]++;
      }
    }
    running = mounted[Sighting.Status.RUNNING.ordinal()];
    inSyscall = mounted[Sighting.Status.SYSCALL.ordinal()];
    waiting = Math.max(0, scheduler.goroutineCount() - running - runnable - inSyscall);
    created = scheduler.goroutinesStarted();
    preemptions = scheduler.probes.preemptions();
    steals = scheduler.probes.steals();
    long sum = 0;
    for (Handoff why : Handoff.values()) {
      sum += scheduler.probes.handoffs(why);
    }
    handoffs = sum;
    latencies = new Latencies(scheduler.probes.latencies());
  }

  public long goroutines() {
    return running + runnable + inSyscall + waiting;
  }

  /** For the API, which shares no class with the agent. */
  public Map<String, Object> byName() {
    return Map.ofEntries(
        Map.entry("gomaxprocs", gomaxprocs),
        Map.entry("threads", threads),
        Map.entry("created", created),
        Map.entry("running", running),
        Map.entry("runnable", runnable),
        Map.entry("inSyscall", inSyscall),
        Map.entry("waiting", waiting),
        Map.entry("preemptions", preemptions),
        Map.entry("handoffs", handoffs),
        Map.entry("steals", steals),
        Map.entry("latencies", latencies.counts()));
  }
}
