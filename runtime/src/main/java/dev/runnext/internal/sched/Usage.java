package dev.runnext.internal.sched;

import org.jspecify.annotations.Nullable;

/**
 * How much processor time a G has had, by sysmon's samples. Most Gs are never sampled and have no
 * such record. Every field but {@link #rank} is a hint, so a lost update costs only some fairness.
 */
public final class Usage implements Comparable<Usage> {
  final Goroutine goroutine;

  /** The sum of its samples. */
  volatile long cpuNanos;

  /** The same, on the clock of {@link HogQueue}, which forgives and forgets. */
  long virtualTime;

  /** It was caught above its fair share, so its next wake-up earns it no priority. */
  boolean demoted;

  /** It was preempted, and has since blocked on nothing but locks. */
  boolean hog;

  /** Its place while it is in the hog queue, whose lock guards it. */
  long rank;

  /** The monitors that it holds while it is in the hog queue, once {@link LockHolders} knows. */
  Object @Nullable [] heldMonitors;

  /** See {@link PinnedWaits}. */
  int pinnedDebt;

  volatile @Nullable Meter meter;

  /** Exact accounting, for a G that has asked for its own time. Called on the M that runs it. */
  public interface Meter {
    void runStarts();

    void runEnds();
  }

  Usage(Goroutine goroutine) {
    this.goroutine = goroutine;
  }

  public long cpuNanos() {
    return cpuNanos;
  }

  public @Nullable Meter meter() {
    return meter;
  }

  /** If the G is running, the meter hears of the end of that run first. */
  public void setMeter(Meter meter) {
    this.meter = meter;
  }

  @Override
  public int compareTo(Usage other) {
    return Long.compare(rank, other.rank);
  }
}
