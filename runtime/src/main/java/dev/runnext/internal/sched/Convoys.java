package dev.runnext.internal.sched;

import jdk.internal.vm.annotation.DontInline;

/**
 * Sysmon's relief from a crowd of new Gs that each get stuck in the JVM, as on a slow static
 * initialiser. Each holds a P until it is retaken, so whoever is queued behind thousands would wait
 * for many seconds. The Gs that have run before, and so are no part of the crowd, go first.
 */
final class Convoys {
  /** This many retakes, each soon after the last, are a convoy. */
  private static final int RETAKES = 4;

  private static final long SOON = 10 * Retaker.SLICE;

  /** Keeps a walk along the global queue, which holds its lock, to a small share of the time. */
  private static final long REST_PER_GOROUTINE = Clock.MICROSECOND;

  private final Scheduler scheduler;
  private int retakes;
  private long retakenAt;
  private long nextWalkAt;

  Convoys(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /**
   * Sysmon owns the P, which it has taken from a new G that was in no known blocking call. Only
   * those count, so new Gs are passed over only while they do get their turns.
   */
  @DontInline
  void noteRetake(Processor p, long now) {
    retakes = now - retakenAt < SOON ? Math.min(retakes + 1, RETAKES) : 1;
    retakenAt = now;
    if (retakes == RETAKES && now >= nextWalkAt) {
      // Not to the urgent queue, where any that get stuck too would hold up the initialiser.
      p.queue.drain();
      nextWalkAt = now + scheduler.global.size() * REST_PER_GOROUTINE;
      scheduler.global.moveStartedToFront();
    }
  }
}
