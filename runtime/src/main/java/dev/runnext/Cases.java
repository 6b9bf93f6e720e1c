package dev.runnext;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The algorithm of a select.
 *
 * <p>A ready case needs only its own channel's lock, so the cases are first tried one by one in
 * random order. That "none is ready" must hold for all at one instant, so it is checked with every
 * lock held, and the wait records are queued before any is released. The records share one cell,
 * and whoever sets it first decides the select: a partner, a close, or the selector giving up.
 */
final class Cases {
  /** Sorted by rank before any locking, which also puts the cases of one channel together. */
  private Case[] cases = new Case[2];

  /** A permutation of the indices of {@link #cases}. */
  private int[] order = new int[2];

  private int count;
  private boolean sorted;

  <C extends Case> C add(C added) {
    if (count == cases.length) {
      cases = Arrays.copyOf(cases, 2 * count);
      order = Arrays.copyOf(order, 2 * count);
    }
    cases[count] = added;
    order[count] = count;
    count++;
    sorted = false;
    return added;
  }

  /** Returns null if no case proceeded within {@code nanos}, or before an interrupt. */
  @Nullable Case choose(long nanos) {
    while (true) {
      Case chosen = attemptInRandomOrder();
      if (chosen != null) {
        return chosen;
      }
      AtomicReference<@Nullable Object> winner = nanos == 0 ? null : new AtomicReference<>();
      if (enqueueUnlessReady(winner)) {
        return winner == null ? null : await(winner, nanos);
      }
    }
  }

  /** A Fisher-Yates shuffle that stops at the first case to proceed. */
  private @Nullable Case attemptInRandomOrder() {
    for (int left = count; left > 0; left--) {
      int pick = left == 1 ? 0 : ThreadLocalRandom.current().nextInt(left);
      int index = order[pick];
      order[pick] = order[left - 1];
      order[left - 1] = index;
      Case candidate = cases[index];
      if (candidate.isEnabled() && candidate.attempt()) {
        return candidate;
      }
    }
    return null;
  }

  /** Returns whether no case was ready. With no cell to share, it queues nothing. */
  private boolean enqueueUnlessReady(@Nullable AtomicReference<@Nullable Object> winner) {
    lockAll();
    try {
      for (int i = 0; i < count; i++) {
        if (cases[i].isEnabled() && cases[i].mayProceed()) {
          return false;
        }
      }
      for (int i = 0; winner != null && i < count; i++) {
        if (cases[i].isEnabled()) {
          cases[i].enqueue(winner);
        }
      }
      return true;
    } catch (OutOfMemoryError e) {
      // No partner may complete the records that were queued; each drops them when it meets them.
      if (winner != null) {
        winner.set(this);
      }
      throw e;
    } finally {
      unlockAll();
    }
  }

  private @Nullable Case await(AtomicReference<@Nullable Object> winner, long nanos) {
    Case chosen;
    try {
      parkUntilDecided(winner, Parking.deadlineAfter(nanos));
    } finally {
      if (winner.get() == null) {
        winner.compareAndSet(null, this);
      }
      chosen = withdrawAll();
    }
    return chosen;
  }

  /** Of several timers that fall due during one park, the earliest wins. */
  private void parkUntilDecided(AtomicReference<@Nullable Object> winner, long deadline) {
    while (winner.get() == null) {
      Channel timer = earliestTimer();
      if (!Parking.park(this, deadline, timer == null ? Parking.NEVER : timer.alarm())) {
        return;
      }
      if (timer != null) {
        timer.fireIfDue();
      }
    }
  }

  private @Nullable Channel earliestTimer() {
    Channel earliest = null;
    long earliestAlarm = Parking.NEVER;
    for (int i = 0; i < count; i++) {
      long alarm = cases[i].channel.alarm();
      if (alarm < earliestAlarm && cases[i].isEnabled()) {
        earliest = cases[i].channel;
        earliestAlarm = alarm;
      }
    }
    return earliest;
  }

  private @Nullable Case withdrawAll() {
    Case chosen = null;
    Object outcome = null;
    for (int i = 0; i < count; i++) {
      Object result = cases[i].withdraw();
      if (result != null) {
        chosen = cases[i];
        outcome = result;
      }
    }
    if (chosen != null && outcome != null) {
      chosen.accept(outcome);
    }
    return chosen;
  }

  private void lockAll() {
    if (!sorted) {
      Arrays.sort(cases, 0, count, (a, b) -> Long.compare(a.rank, b.rank));
      sorted = true;
    }
    for (int i = 0; i < count; i++) {
      if (isFirstOnItsChannel(i)) {
        cases[i].channel.lock();
      }
    }
  }

  private void unlockAll() {
    for (int i = 0; i < count; i++) {
      if (isFirstOnItsChannel(i)) {
        cases[i].channel.unlock();
      }
    }
  }

  private boolean isFirstOnItsChannel(int index) {
    return index == 0 || cases[index].channel != cases[index - 1].channel;
  }
}
