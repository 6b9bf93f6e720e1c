package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Probe.Handoff;
import dev.runnext.internal.sched.Probe.Stop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Where the scheduler reports its events. It keeps the few counts that are always on, and passes
 * each event to any {@link Probe}s. With none, a switch pays one load and reads no clock.
 */
public final class Probes {
  /** One wake-up in this many is timed. Go times one in 8; that would cost a switch 5 ns. */
  public static final int LATENCY_SAMPLING = 32;

  /** Bucket i counts the waits of under 2^i microseconds that the one before it does not. */
  public static final int LATENCY_BUCKETS = 32;

  private final Scheduler scheduler;
  private final AtomicLongArray handoffs = new AtomicLongArray(Handoff.values().length);
  private volatile Probe[] probes = {};

  /** Sysmon keeps this up to date while any P is busy. */
  private volatile int coarseSeconds;

  Probes(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  public synchronized void add(Probe probe) {
    Probe[] more = Arrays.copyOf(probes, probes.length + 1);
    more[probes.length] = probe;
    probes = more;
  }

  public synchronized void remove(Probe probe) {
    List<Probe> fewer = new ArrayList<>(Arrays.asList(probes));
    fewer.remove(probe);
    probes = fewer.toArray(new Probe[0]);
  }

  /** Tells a probe that has just been added about the Gs that are mounted already. */
  public void reportMounted(Probe probe) {
    for (Machine m : scheduler.machines.list()) {
      Goroutine g = m.current;
      if (g == null || m.inQueue) {
        continue;
      }
      if (m.hasProcessor()) {
        probe.running(g, m.processor.id);
      } else {
        probe.handedOff(g, m.processor.id, Retaker.reason(m));
      }
    }
  }

  public long handoffs(Handoff why) {
    return handoffs.get(why.ordinal());
  }

  public long preemptions() {
    long sum = 0;
    for (Processor p : scheduler.allProcessors) {
      sum += p.preemptions;
    }
    return sum;
  }

  public long steals() {
    long sum = 0;
    for (Processor p : scheduler.allProcessors) {
      sum += p.steals;
    }
    return sum;
  }

  /** The sampled waits from runnable to running. */
  public long[] latencies() {
    long[] sum = new long[LATENCY_BUCKETS];
    for (Processor p : scheduler.allProcessors) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += p.latencies[i];
      }
    }
    return sum;
  }

  boolean areListening() {
    return probes.length > 0;
  }

  void updateClock() {
    int seconds = (int) (Clock.now() / Clock.SECOND);
    if (seconds != coarseSeconds) {
      coarseSeconds = seconds;
    }
  }

  void runnable(Goroutine g) {
    // A waker that is no M pays for a lock anyway, so the clock is no burden there.
    boolean timed =
        Carriers.current() instanceof Machine m
            ? m.wakeUps++ % LATENCY_SAMPLING == 0
            : Clock.now() / Clock.MICROSECOND % LATENCY_SAMPLING == 0;
    g.stamp = timed ? micros() | 1 : 0;
    for (Probe probe : probes) {
      probe.runnable(g);
    }
  }

  void running(Goroutine g, Processor p) {
    if (g.stamp != 0) {
      int waited = Math.max(0, micros() - g.stamp);
      p.latencies[Integer.SIZE - Integer.numberOfLeadingZeros(waited)]++;
      g.stamp = 0;
    }
    for (Probe probe : probes) {
      probe.running(g, p.id);
    }
  }

  /** Call before the G can run again. */
  void stopped(Goroutine g, Machine m, boolean preempted) {
    if (preempted) {
      m.processor.preemptions++;
    }
    g.stamp = coarseSeconds;
    for (Probe probe : probes) {
      probe.stopped(g, m.processor.id, preempted ? Stop.PREEMPTED : reason(g.thread));
    }
  }

  /** For a G that stopped and is runnable again without having waited. */
  void requeued(Goroutine g, Machine m, boolean yielded) {
    if (yielded) {
      g.stamp = m.wakeUps++ % LATENCY_SAMPLING == 0 ? micros() | 1 : 0;
    } else {
      runnable(g);
    }
  }

  void handedOff(Machine m, Processor p, Handoff why) {
    handoffs.incrementAndGet(why.ordinal());
    Goroutine g = m.current;
    for (Probe probe : probes) {
      if (g != null) {
        probe.handedOff(g, p.id, why);
      }
    }
  }

  void stole(Processor thief, Processor victim) {
    thief.steals++;
    for (Probe probe : probes) {
      probe.stole(thief.id, victim.id, thief.queue.size() + 1);
    }
  }

  private static Stop reason(Thread thread) {
    if (VirtualThreads.isTerminated(thread)) {
      return Stop.EXITED;
    }
    return VirtualThreads.hasYielded(thread) ? Stop.YIELDED : Stop.BLOCKED;
  }

  private static int micros() {
    return (int) (Clock.now() / Clock.MICROSECOND);
  }
}
