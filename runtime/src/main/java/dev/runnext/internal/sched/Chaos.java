package dev.runnext.internal.sched;

import java.util.SplittableRandom;

/**
 * A mode for tests, which makes the scheduler's rare paths common. Every check preempts, Ps steal
 * for no reason, and sysmon preempts and retakes at random. The seed fixes each P's sequence of
 * choices; the OS's timing still varies. Every check must be armed from the start.
 */
public final class Chaos implements Probe {
  /** How long a free run lasts, at most. With none, a long computation would never end. */
  static final long PERIOD = 100 * Clock.MICROSECOND;

  // Each of these happens one time in so many.
  private static final int FREE_RUN = 256;
  private static final int STEAL = 4;
  private static final int RETAKE = 16;

  private final Scheduler scheduler;
  private final SplittableRandom sysmonsDice;

  /** Each is used by the P's owner. */
  private final SplittableRandom[] dice = new SplittableRandom[Scheduler.MAX_PROCESSORS];

  private Chaos(Scheduler scheduler, long seed) {
    this.scheduler = scheduler;
    this.sysmonsDice = new SplittableRandom(seed);
    for (int i = 0; i < dice.length; i++) {
      dice[i] = sysmonsDice.split();
    }
  }

  /** Call before the scheduler starts. */
  public static void unleash(Scheduler scheduler, long seed) {
    Chaos chaos = new Chaos(scheduler, seed);
    scheduler.probes.add(chaos);
    scheduler.sysmon.chaos = chaos;
  }

  @Override
  public void running(Goroutine g, int processor) {
    Processor p = scheduler.allProcessors[processor];
    Machine m = p.machine;
    if (m == null || !m.holding) {
      return;
    }
    if (dice[processor].nextInt(STEAL) == 0) {
      Processor[] all = scheduler.processors;
      steal(p, all[dice[processor].nextInt(all.length)]);
    }
    if (dice[processor].nextInt(FREE_RUN) != 0) {
      m.request();
    }
  }

  private void steal(Processor p, Processor victim) {
    Goroutine g = p.queue.isEmpty() ? p.queue.stealHalf(victim.queue) : null;
    g = g != null ? g : victim.queue.pollNext();
    if (g != null) {
      p.queue.put(g);
      scheduler.findHelp();
    }
  }

  /** For sysmon, in each round. */
  void disturb(Retaker retaker, long now) {
    for (Processor p : scheduler.processors) {
      Machine m = p.machine;
      if (m != null && (sysmonsDice.nextInt(RETAKE) != 0 || !retaker.retake(p, m, now))) {
        m.request();
      }
    }
  }
}
