package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Sysmon's part in {@link WakeUpPreemption}. It charges each running G for the time since the last
 * round, which spares a switch any reading of the clock; names the hogs; and keeps their share.
 */
final class HogWatch {
  /** A G that runs this long without a break is a hog until it next blocks. */
  private static final long BURST = Clock.MILLISECOND;

  /** After this much fresh work on a P while hogs wait, the hogs have a turn there. */
  private static final long FRESH_TURN = 2 * Clock.MILLISECOND;

  /** Fresh work gets this many times the hogs' time, so they keep a third of every P. */
  private static final int FRESH_WEIGHT = 2;

  private final WakeUpPreemption policy;
  private final Scheduler scheduler;
  private final List<Account> accounts = new ArrayList<>();
  private long sampledAt;
  private int running;

  private static final class Account {
    int run;
    long runSeenAt;
    long chargedInRun;
    long owedToHogs;

    /**
     * A fresh G that really computes is cut short after a burst. One that seems to run for longer
     * has more likely lost its CPU to the OS, and must not be put behind the hogs for that.
     */
    long allow(long elapsed) {
      long allowed = Math.min(elapsed, 2 * BURST - chargedInRun);
      chargedInRun += allowed;
      return allowed;
    }
  }

  HogWatch(Scheduler scheduler) {
    this.scheduler = scheduler;
    this.policy = scheduler.wakeUps;
  }

  boolean sawHogs() {
    return running > 0;
  }

  @DontInline
  void sample(long now) {
    long elapsed = now - sampledAt;
    sampledAt = now;
    running = 0;
    for (Processor p : scheduler.allProcessors) {
      if (p.id == accounts.size()) {
        accounts.add(new Account());
      }
      sample(p, accounts.get(p.id), now, elapsed);
    }
    policy.hogs.advance(elapsed, running);
  }

  private void sample(Processor p, Account account, long now, long elapsed) {
    int run = p.observeRuns();
    Usage usage = charge(p.machine, elapsed);
    if (run != account.run || usage == null) {
      account.run = run;
      account.runSeenAt = now;
      account.chargedInRun = 0;
    }
    if (usage != null) {
      policy.hogs.charge(usage, p.queuedHogRun == run ? elapsed : account.allow(elapsed));
    }
    if (!policy.enabled) {
      return;
    }
    shareOut(p, account, elapsed);
    if (usage == null) {
      policy.unmarkCuttable(p);
      return;
    }
    usage.demoted = policy.hogs.isInDebt(usage);
    if (usage.demoted || now - account.runSeenAt >= BURST) {
      p.hogRun = run;
    }
    if (p.isRunningHog()) {
      running++;
      if (!p.isHogProtected()) {
        policy.markCuttable(p);
      }
    }
  }

  private @Nullable Usage charge(@Nullable Machine m, long elapsed) {
    Goroutine g = m == null ? null : m.current;
    return m == null || g == null || m.isBlocked() ? null : m.charge(g, elapsed);
  }

  private void shareOut(Processor p, Account account, long elapsed) {
    long change = p.queuedHogRun == p.runs ? -FRESH_WEIGHT * elapsed : elapsed;
    account.owedToHogs =
        policy.hogs.isEmpty() && change > 0
            ? 0
            : Math.clamp(account.owedToHogs + change, 0, FRESH_TURN);
    boolean turn = account.owedToHogs == FRESH_TURN || (p.hogsTurn && account.owedToHogs > 0);
    if (p.hogsTurn != turn) {
      p.hogsTurn = turn;
    }
  }
}
