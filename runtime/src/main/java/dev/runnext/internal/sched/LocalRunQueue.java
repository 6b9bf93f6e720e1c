package dev.runnext.internal.sched;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jdk.internal.vm.annotation.Contended;
import org.jspecify.annotations.Nullable;

/**
 * A P's runnext slot and its ring of runnable Gs.
 *
 * <p>Only the P's owner writes slots and {@link #tail}. The owner and thieves take from the head:
 * each reads its slots first and then claims them by a CAS on {@link #head}, so a reader that saw a
 * recycled or cleared slot always loses the CAS.
 */
@Contended
final class LocalRunQueue {
  /** Go's value. */
  static final int CAPACITY = 256;

  private static final AtomicIntegerFieldUpdater<LocalRunQueue> HEAD =
      AtomicIntegerFieldUpdater.newUpdater(LocalRunQueue.class, "head");
  private static final AtomicReferenceFieldUpdater<LocalRunQueue, @Nullable Goroutine> RUNNEXT =
      AtomicReferenceFieldUpdater.<LocalRunQueue, @Nullable Goroutine>newUpdater(
          LocalRunQueue.class, Goroutine.class, "runnext");

  private final GlobalRunQueue overflow;
  private final @Nullable Goroutine[] slots;
  private final int mask;
  private volatile int head;

  /** Writing it publishes the slots below it, and precedes the writer's look for spinning Ms. */
  private volatile int tail;

  private volatile @Nullable Goroutine runnext;

  /** The owner's: no slot before this position still refers to a G. */
  private int swept;

  /** The capacity is a power of two. */
  LocalRunQueue(int capacity, GlobalRunQueue overflow) {
    this.overflow = overflow;
    this.slots = new Goroutine[capacity];
    this.mask = capacity - 1;
  }

  int capacity() {
    return slots.length;
  }

  /** The length of the ring. As in Go, it leaves out runnext. */
  int size() {
    int first = head;
    return Math.min(tail - first, slots.length);
  }

  boolean hasNext() {
    return runnext != null;
  }

  boolean isEmpty() {
    // In this order, a G on its way from runnext to the ring is missed only if runnext is refilled.
    return runnext == null && head == tail;
  }

  /** Owner: makes a G the next to run, and returns whether that sent another to the ring. */
  boolean putNext(Goroutine g) {
    Goroutine displaced = RUNNEXT.getAndSet(this, g);
    if (displaced != null) {
      put(displaced);
    }
    return displaced != null;
  }

  /** Owner: appends a G. A full ring sends its older half, and the G, to the global queue. */
  void put(Goroutine g) {
    int last = tail;
    while (true) {
      int first = head;
      if (last - first < slots.length) {
        slots[last & mask] = g;
        tail = last + 1;
        return;
      }
      if (HEAD.compareAndSet(this, first, first + slots.length / 2)) {
        spill(first, g);
        return;
      }
    }
  }

  private void spill(int first, Goroutine last) {
    int half = slots.length / 2;
    Goroutine chain = last;
    for (int i = half - 1; i >= 0; i--) {
      Goroutine g = takeSlot(first + i);
      g.next = chain;
      chain = g;
    }
    overflow.putLinked(chain, last, half + 1);
  }

  /** Owner or thief: takes runnext. */
  @Nullable Goroutine pollNext() {
    Goroutine g = runnext;
    return g != null && RUNNEXT.compareAndSet(this, g, null) ? g : null;
  }

  /** Owner: takes the oldest G in the ring. */
  @Nullable Goroutine poll() {
    for (int first = head; first != tail; first = head) {
      if (HEAD.compareAndSet(this, first, first + 1)) {
        return takeSlot(first);
      }
    }
    return null;
  }

  /** Owner of this empty queue: takes the older half of a victim's ring, and returns one G. */
  @Nullable Goroutine stealHalf(LocalRunQueue victim) {
    int last = tail;
    while (true) {
      int first = victim.head;
      int size = victim.tail - first;
      if (size == 0) {
        return null;
      }
      if (size > slots.length) {
        continue; // the victim moved on between the two reads
      }
      int count = size - size / 2;
      for (int i = 0; i < count; i++) {
        slots[(last + i) & mask] = victim.slots[(first + i) & mask];
      }
      if (HEAD.compareAndSet(victim, first, first + count)) {
        tail = last + count - 1;
        return takeSlot(last + count - 1);
      }
      for (int i = 0; i < count; i++) {
        slots[(last + i) & mask] = null;
      }
    }
  }

  /** Owner: moves every G to the global queue. */
  void drain() {
    for (Goroutine g = pollNext(); g != null; g = pollNext()) {
      overflow.put(g);
    }
    for (Goroutine g = poll(); g != null; g = poll()) {
      overflow.put(g);
    }
  }

  /** Owner: clears the slots that thieves emptied, so that finished threads can be collected. */
  void sweep() {
    int first = head;
    int oldest = tail - slots.length;
    for (int i = swept - oldest > 0 ? swept : oldest; first - i > 0; i++) {
      slots[i & mask] = null;
    }
    swept = first;
  }

  private Goroutine takeSlot(int position) {
    Goroutine g = Objects.requireNonNull(slots[position & mask]);
    slots[position & mask] = null;
    return g;
  }
}
