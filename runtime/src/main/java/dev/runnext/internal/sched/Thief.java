package dev.runnext.internal.sched;

import java.util.SplittableRandom;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** One M's attempts to take work from other Ps. */
final class Thief {
  /** Go's value. */
  private static final int PASSES = 4;

  /** How long a P has to run its own runnext before a thief may take it. Go's value. */
  private static final long RUNNEXT_GRACE = 3 * Clock.MICROSECOND;

  /** This many runnext handovers between two attempts mean that more are coming. */
  private static final int BUSY_HANDOVERS = 16;

  /** Primes above the most Ps there can be: each steps through any number of Ps exactly once. */
  private static final int[] STRIDES = {1031, 1033, 1039, 1049, 1051, 1061, 1063, 1069};

  private final Scheduler scheduler;
  private final SplittableRandom random;
  private boolean sawHandovers;
  private int handoversSeen;

  // The P that was looked at last for signs of a stall, and its count of runs then.
  private @Nullable Processor suspect;
  private int suspectRuns;

  Thief(Scheduler scheduler, long seed) {
    this.scheduler = scheduler;
    this.random = new SplittableRandom(seed);
  }

  /** Whether the last, fruitless attempt found Gs waking each other on another P. */
  boolean sawHandovers() {
    return sawHandovers;
  }

  @DontInline
  @Nullable Goroutine steal(Processor p) {
    sawHandovers = false;
    Processor[] victims = scheduler.processors;
    // An idle P has no queue, so with no other busy only the last pass's look at timers is of use.
    boolean alone = scheduler.idle.processorCount() >= victims.length - 1;
    for (int pass = alone ? PASSES : 1; pass <= PASSES; pass++) {
      int index = random.nextInt(victims.length);
      int stride = STRIDES[random.nextInt(STRIDES.length)];
      for (int i = 0; i < victims.length; i++, index = (index + stride) % victims.length) {
        Processor victim = victims[index];
        Goroutine g = victim == p ? null : stealFrom(victim, p, pass == PASSES);
        if (g != null) {
          return g;
        }
      }
    }
    countHandovers(victims);
    return null;
  }

  /**
   * Takes work from a P that has run no new G since the last call, most likely because the OS has
   * given its CPU to another thread. Under load a poll always finds newer work, so nobody would
   * come to {@link #steal} it.
   */
  @Nullable Goroutine stealFromStalled(Processor p) {
    Processor victim = suspect;
    if (victim != null && victim.observeRuns() == suspectRuns && victim.machine != null) {
      Goroutine g = stealFrom(victim, p, /* lastPass= */ true);
      if (g != null) {
        return g;
      }
    }
    Processor[] all = scheduler.processors;
    suspect = null;
    if (all.length > 1) {
      suspect = all[(p.id + 1 + random.nextInt(all.length - 1)) % all.length];
      suspectRuns = suspect.observeRuns();
    }
    return null;
  }

  private void countHandovers(Processor[] victims) {
    int handovers = 0;
    for (Processor victim : victims) {
      handovers += victim.observeRuns() - victim.schedTick;
    }
    sawHandovers |= handovers - handoversSeen >= BUSY_HANDOVERS;
    handoversSeen = handovers;
  }

  @DontInline
  private @Nullable Goroutine stealFrom(Processor victim, Processor p, boolean lastPass) {
    Goroutine g = p.queue.stealHalf(victim.queue);
    if (g == null && lastPass) {
      Goroutine woken = fireTimers(victim, p);
      if (woken != null) {
        return woken;
      }
      g = stealRunnext(victim);
    }
    if (g != null) {
      scheduler.probes.stole(p, victim);
    }
    return g;
  }

  /** The woken Gs land in the thief's own queue, where another thief may get to them first. */
  private static @Nullable Goroutine fireTimers(Processor victim, Processor p) {
    if (victim.timers.earliest() == Clock.NEVER) {
      return null;
    }
    victim.timers.fireDue(Clock.now());
    Goroutine g = p.queue.pollNext();
    return g != null ? g : p.queue.poll();
  }

  /** A G that wakes another usually parks at once, and the pair runs fastest on one P. */
  private @Nullable Goroutine stealRunnext(Processor victim) {
    if (!victim.queue.hasNext()) {
      return null;
    }
    int runs = victim.observeRuns();
    for (long end = Clock.after(RUNNEXT_GRACE); Clock.now() < end; ) {
      Thread.onSpinWait();
    }
    if (victim.observeRuns() == runs) {
      return victim.queue.pollNext();
    }
    sawHandovers = true;
    return null;
  }
}
