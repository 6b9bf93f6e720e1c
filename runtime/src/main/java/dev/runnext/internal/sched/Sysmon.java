package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The monitor thread, which needs no P. Each round it makes the Ms that are wanted, has the {@link
 * Retaker} look at every P, and polls the network if nobody else does. It never waits for a
 * safepoint operation, for I/O or for the application.
 */
final class Sysmon implements Runnable {
  // Go's values: rounds start this short, and double after so many that found nothing to do.
  private static final long SHORTEST_SLEEP = 20 * Clock.MICROSECOND;
  private static final long LONGEST_SLEEP = 10 * Clock.MILLISECOND;
  private static final int ROUNDS_BEFORE_BACKOFF = 50;

  /** Go's value. */
  private static final long NETWORK_NEGLECT = 10 * Clock.MILLISECOND;

  /** With wake-up preemption and no idle P, hogs must be found this soon. */
  private static final long BUSY_SLEEP = Clock.MILLISECOND;

  /** While hogs keep the Ms from polling, sysmon polls the network this often. */
  private static final long POLL_PERIOD_BESIDE_HOGS = 400 * Clock.MICROSECOND;

  /** Sleeping until woken costs a later M a futex call, so it waits for this much quiet. */
  private static final long QUIET_BEFORE_SLEEP = 50 * Clock.MILLISECOND;

  /** Waking later than this means that the process stood still, as in a GC pause. */
  private static final long OVERSLEEP = 2 * Clock.MILLISECOND;

  private final Scheduler scheduler;
  private final Retaker retaker;
  private final HogWatch hogWatch;
  private final Thread thread = ServiceThreads.create("sysmon", this);

  /** Set before the look at the idle count, and read after each change of that count. */
  private volatile boolean asleep;

  /** In a sleep longer than {@link #BUSY_SLEEP}, which ends when the last idle P is taken. */
  private volatile boolean dozing;

  /** The time, less pauses: a G is not to blame for a slice in which nothing could run. */
  private long runningTime;

  /** Set before the thread starts. */
  @Nullable Chaos chaos;

  private long backoff = SHORTEST_SLEEP;
  private int quietRounds;
  private long busyAt;
  private int pollsSeen;
  private long polledAt;

  Sysmon(Scheduler scheduler, Preemptor preemptor) {
    this.scheduler = scheduler;
    this.hogWatch = new HogWatch(scheduler);
    this.retaker = new Retaker(scheduler, preemptor);
  }

  void start() {
    thread.start();
  }

  /** From any thread. */
  void requestAnswered() {
    retaker.requestAnswered();
  }

  void wake() {
    Carriers.unpark(thread);
  }

  void processorTaken(boolean last) {
    if (asleep || (last && dozing)) {
      scheduler.probes.updateClock();
      asleep = false;
      dozing = false;
      wake();
    }
  }

  @Override
  public void run() {
    while (true) {
      long sleep = LONGEST_SLEEP;
      try {
        sleep = round();
      } catch (OutOfMemoryError e) {
        // The application may free memory and go on, and it will need sysmon then.
      }
      sleep(sleep);
    }
  }

  /** Returns how long to sleep. */
  @DontInline
  private long round() {
    scheduler.probes.updateClock();
    try {
      return watchProcessors();
    } finally {
      // Whatever that has run out of, timers and handoffs must go on.
      Headroom.finishWakeUps(scheduler);
      scheduler.fireStrandedTimers();
      scheduler.watchers.coverTimers(LONGEST_SLEEP);
      scheduler.machines.serveOrphans(Clock.now());
      scheduler.wakeUps.lockHolders.startIfWanted();
    }
  }

  private long watchProcessors() {
    hogWatch.sample(runningTime);
    boolean busy = scheduler.wakeUps.enabled && scheduler.idle.processorCount() == 0;
    boolean pollsForHogs = busy && hogWatch.sawHogs() && scheduler.network.isUnwatched();
    pollNetworkIfNeglected(pollsForHogs ? 0 : NETWORK_NEGLECT);
    boolean retook = retaker.inspect(runningTime);
    if (chaos != null) {
      chaos.disturb(retaker, runningTime);
    }
    long longest = pollsForHogs ? POLL_PERIOD_BESIDE_HOGS : busy ? BUSY_SLEEP : LONGEST_SLEEP;
    longest = chaos == null ? longest : Chaos.PERIOD;
    quietRounds = retook ? 0 : Math.min(quietRounds + 1, ROUNDS_BEFORE_BACKOFF);
    backoff = quietRounds < ROUNDS_BEFORE_BACKOFF ? SHORTEST_SLEEP : Math.min(backoff * 2, longest);
    return Math.max(SHORTEST_SLEEP, Math.min(backoff, retaker.nextLook() - runningTime));
  }

  @DontInline
  private void sleep(long nanos) {
    if (!scheduler.idle.areAllProcessorsIdle() || retaker.hasRunaways() || Headroom.ranOut) {
      busyAt = runningTime;
    } else if (runningTime - busyAt > QUIET_BEFORE_SLEEP) {
      sleepUntilWoken();
      return;
    }
    long start = Clock.now();
    dozing = nanos > BUSY_SLEEP && scheduler.wakeUps.enabled;
    Carriers.park(nanos);
    dozing = false;
    runningTime += Math.min(Clock.now() - start, nanos + OVERSLEEP);
  }

  private void sleepUntilWoken() {
    long start = Clock.now();
    asleep = true;
    scheduler.watchers.coverAllTimers();
    // A thread that has run out of stack can set a flag, but not wake this one.
    while (asleep && scheduler.idle.areAllProcessorsIdle() && !Headroom.ranOut) {
      Carriers.park(Clock.SECOND);
    }
    asleep = false;
    busyAt = runningTime;
    if (Clock.now() - start > QUIET_BEFORE_SLEEP) {
      backoff = SHORTEST_SLEEP;
    }
  }

  private void pollNetworkIfNeglected(long neglect) {
    Network network = scheduler.network;
    if (network.polls() != pollsSeen && neglect > 0) {
      polledAt = runningTime;
    } else if (runningTime - polledAt >= neglect) {
      network.poll();
      polledAt = runningTime;
    }
    pollsSeen = network.polls();
  }
}
