package dev.runnext;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The scheduler's numbers at about one moment. Counts of events run from start-up.
 *
 * @param gomaxprocs the number of Ps
 * @param threads the scheduler's OS threads: the Ms and sysmon
 * @param created the goroutines started so far
 * @param running the goroutines that are running Java code
 * @param runnable the goroutines that wait for a P
 * @param inSyscall the goroutines in native code or in a call that may block in the kernel
 * @param waiting all other goroutines
 * @param preemptions how often a goroutine was made to give up its P
 * @param handoffs how often a P left an OS thread whose goroutine was blocked or did not yield
 * @param steals how often a P took goroutines from another's queue
 * @param latencyCounts a sample of the waits from runnable to running: element i counts those under
 *     {@link #latencyBound latencyBound(i)} that the element before it does not
 */
public record Metrics(
    int gomaxprocs,
    int threads,
    long created,
    long running,
    long runnable,
    long inSyscall,
    long waiting,
    long preemptions,
    long handoffs,
    long steals,
    List<Long> latencyCounts) {

  /** Copies the list. */
  public Metrics {
    latencyCounts = List.copyOf(latencyCounts);
  }

  /** Returns the number of goroutines in any state. */
  public long goroutines() {
    return running + runnable + inSyscall + waiting;
  }

  /** Returns the upper end of a bucket of {@link #latencyCounts}: 2^bucket microseconds. */
  public static Duration latencyBound(int bucket) {
    return Duration.of(1L << bucket, ChronoUnit.MICROS);
  }

  static Metrics of(Map<?, ?> values) {
    return new Metrics(
        number(values, "gomaxprocs").intValue(),
        number(values, "threads").intValue(),
        number(values, "created").longValue(),
        number(values, "running").longValue(),
        number(values, "runnable").longValue(),
        number(values, "inSyscall").longValue(),
        number(values, "waiting").longValue(),
        number(values, "preemptions").longValue(),
        number(values, "handoffs").longValue(),
        number(values, "steals").longValue(),
        Arrays.stream((long[]) Objects.requireNonNull(values.get("latencies"))).boxed().toList());
  }

  private static Number number(Map<?, ?> values, String name) {
    return (Number) Objects.requireNonNull(values.get(name), name);
  }
}
