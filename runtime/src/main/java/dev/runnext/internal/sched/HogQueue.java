package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.Contended;
import org.jspecify.annotations.Nullable;

/**
 * The preempted Gs, which run when no freshly woken G waits, least served first.
 *
 * <p>A G's virtual time advances while it runs. {@link #fairTime} follows that of the least served
 * hog, and also creeps on at half the pace of the hogs' service, so that a stream of newcomers
 * starves nobody. A G that was idle comes in at the front with one slice of credit, and one that
 * sleeps only to look fresh shows up in debt. The monitor guards the heap, and is taken about once
 * a slice on each P.
 */
@Contended
final class HogQueue {
  private static final long MAX_CREDIT = Retaker.SLICE;
  private static final long MAX_DEBT = 2 * Retaker.SLICE;

  private final PriorityQueue<Usage> heap = new PriorityQueue<>(256);
  private final FirstBound firstBound = new FirstBound();
  private volatile int size;

  /** Written under the monitor. A new record's virtual time, 0, starts with full credit. */
  private volatile long fairTime = MAX_CREDIT;

  /** In place of an iterator, which could not be had when the heap is too full for a new M. */
  private static final class FirstBound implements Consumer<Usage> {
    @Nullable Usage found;

    @Override
    public void accept(Usage usage) {
      if (usage.goroutine.boundTo != null && (found == null || usage.rank < found.rank)) {
        found = usage;
      }
    }
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  synchronized void put(Usage usage) {
    usage.rank = boundedTime(usage);
    usage.heldMonitors = null;
    usage.hog = true;
    heap.add(usage);
    size = heap.size();
  }

  @Nullable Goroutine poll() {
    if (isEmpty()) {
      return null;
    }
    synchronized (this) {
      Usage first = heap.peek();
      if (first == null) {
        return null;
      }
      remove(first);
      fairTime = Math.max(fairTime, first.rank);
      return first.goroutine;
    }
  }

  synchronized boolean remove(Usage usage) {
    boolean removed = heap.remove(usage);
    size = heap.size();
    usage.demoted = false;
    usage.heldMonitors = null;
    return removed;
  }

  /** As {@link GlobalRunQueue#pollBound}. */
  synchronized @Nullable Goroutine pollBound() {
    heap.forEach(firstBound);
    Usage first = firstBound.found;
    firstBound.found = null;
    return first != null && remove(first) ? first.goroutine : null;
  }

  synchronized List<Usage> list() {
    return new ArrayList<>(heap);
  }

  /** Whether it has had more than the waiting hogs have. */
  boolean isInDebt(Usage usage) {
    return !isEmpty() && usage.virtualTime > fairTime;
  }

  /** For sysmon. */
  void charge(Usage usage, long nanos) {
    usage.virtualTime = boundedTime(usage) + nanos;
  }

  /** For sysmon: this many hogs were running for this long. */
  synchronized void advance(long nanos, int running) {
    fairTime += isEmpty() ? nanos : nanos * running / (running + size) / 2;
  }

  private long boundedTime(Usage usage) {
    long now = fairTime;
    return Math.clamp(usage.virtualTime, now - MAX_CREDIT, now + MAX_DEBT);
  }
}
