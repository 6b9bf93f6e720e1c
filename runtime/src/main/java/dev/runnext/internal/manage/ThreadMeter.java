package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Usage;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * What an adopted thread has used, kept from the first time that anyone asks.
 *
 * <p>An {@link Account} of time costs two system calls in every run, so a thread has one only once
 * it has asked for its own time; until then sysmon's samples answer. Allocation has no samples and
 * is cheap to read, so any caller opens that account, at 0.
 */
final class ThreadMeter implements Usage.Meter {
  private static final int RESOURCES = Resource.values().length;

  private final Thread hidden;
  private final Goroutine goroutine;
  private final AtomicReferenceArray<@Nullable Account> accounts =
      new AtomicReferenceArray<>(RESOURCES);

  /** The highest values given out, which no later one may be below. */
  private final AtomicLongArray reported = new AtomicLongArray(RESOURCES);

  /** Written by the M that runs the thread. */
  private volatile long runs;

  private ThreadMeter(Thread hidden, Goroutine goroutine) {
    this.hidden = hidden;
    this.goroutine = goroutine;
  }

  static ThreadMeter of(Adoption adoption) {
    return of(Objects.requireNonNull(Goroutine.of(adoption.hidden)));
  }

  static ThreadMeter of(Goroutine g) {
    Usage usage = g.usage();
    if (usage.meter() == null) {
      synchronized (usage) {
        if (usage.meter() == null) {
          usage.setMeter(new ThreadMeter(g.thread(), g));
        }
      }
    }
    return (ThreadMeter) Objects.requireNonNull(usage.meter());
  }

  long runs() {
    return runs;
  }

  @SuppressWarnings("EnumOrdinal") // the arrays' index
  long read(Resource resource) {
    int index = resource.ordinal();
    Account known = accounts.get(index);
    if ((known == null || cameTooLate(known))
        && (resource == Resource.ALLOCATED_BYTES || Thread.currentThread() == hidden)) {
      long balance = Math.max(estimate(resource), reported.get(index));
      accounts.compareAndSet(index, known, new Account(resource, hidden, balance));
    }
    Account account = accounts.get(index);
    long value = account == null ? estimate(resource) : account.read();
    if (resource == Resource.USER_TIME) {
      // The kernel counts it in whole ticks, and one may fall into a much shorter run.
      value = Math.min(value, read(Resource.CPU_TIME));
    }
    long highest = reported.get(index);
    while (value > highest && !reported.compareAndSet(index, highest, value)) {
      highest = reported.get(index);
    }
    return Math.max(value, highest);
  }

  /** Such an account would stand still for the rest of the run, which may never end. */
  private boolean cameTooLate(Account account) {
    long run = runs;
    return account.missesPresentRun() && VirtualThreads.carrier(hidden) != null && runs == run;
  }

  /** A sample cannot tell user time from system time, and none is taken outside the scheduler. */
  private long estimate(Resource resource) {
    if (resource == Resource.ALLOCATED_BYTES) {
      return 0;
    }
    Machine own = goroutine.dedicatedMachine();
    long unsampled = own == null ? 0 : resource.countedByJvm(own) - own.chargedNanos();
    return goroutine.usage().cpuNanos() + Math.max(unsampled, 0);
  }

  @Override
  public void runStarts() {
    long next = runs + 1;
    runs = next;
    for (int i = 0; i < RESOURCES; i++) {
      Account account = accounts.get(i);
      if (account != null) {
        account.runStarts(Carriers.current());
      }
    }
  }

  @Override
  public void runEnds() {
    for (int i = 0; i < RESOURCES; i++) {
      Account account = accounts.get(i);
      if (account != null) {
        account.runEnds();
      }
    }
  }
}
