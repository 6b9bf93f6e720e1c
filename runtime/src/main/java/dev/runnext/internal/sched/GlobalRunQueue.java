package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.VirtualThreads;
import java.util.Objects;
import jdk.internal.vm.annotation.Contended;
import org.jspecify.annotations.Nullable;

/**
 * The FIFO queue that all Ps share. It links the Gs themselves, so it allocates nothing and takes a
 * whole batch in one step. Its monitor guards the links; virtual threads enter only while pinned.
 */
@Contended
final class GlobalRunQueue {
  private @Nullable Goroutine head;
  private @Nullable Goroutine tail;
  private volatile int size;

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  void put(Goroutine g) {
    putLinked(g, g, 1);
  }

  /** Appends Gs that the caller has linked from first to last. */
  synchronized void putLinked(Goroutine first, Goroutine last, int count) {
    if (tail == null) {
      head = first;
    } else {
      tail.next = first;
    }
    tail = last;
    size += count;
  }

  @Nullable Goroutine poll() {
    return isEmpty() ? null : detach(1, 1);
  }

  /** Returns the oldest G, and moves the rest of one P's fair share to its empty local queue. */
  @Nullable Goroutine pollBatch(LocalRunQueue local, int processors) {
    Goroutine first = isEmpty() ? null : detach(local.capacity() / 2, processors);
    if (first != null) {
      for (Goroutine g = unlink(first); g != null; ) {
        Goroutine following = unlink(g);
        local.put(g);
        g = following;
      }
    }
    return first;
  }

  synchronized boolean hasUnbound() {
    Goroutine g = head;
    while (g != null && g.boundTo != null) {
      g = g.next;
    }
    return g != null;
  }

  /** Removes the oldest G that has an M of its own, and so can run when no other M is free. */
  synchronized @Nullable Goroutine pollBound() {
    Goroutine previous = null;
    for (Goroutine g = head; g != null; previous = g, g = g.next) {
      if (g.boundTo != null) {
        cut(previous, g, 1);
        return g;
      }
    }
    return null;
  }

  /** Puts the Gs that have run before ahead of the new ones. Each kind keeps its order. */
  synchronized void moveStartedToFront() {
    Goroutine previous = null;
    for (int left = size; left > 0; left--) {
      Goroutine g = Objects.requireNonNull(previous == null ? head : previous.next);
      if (VirtualThreads.hasStack(g.thread)) {
        previous = g;
      } else {
        cut(previous, g, 1);
        put(g);
      }
    }
  }

  private synchronized @Nullable Goroutine detach(int limit, int processors) {
    Goroutine first = head;
    if (first == null) {
      return null;
    }
    int wanted = Math.min(limit, size / processors + 1);
    Goroutine last = first;
    int count = 1;
    for (; count < wanted && last.next != null; count++) {
      last = last.next;
    }
    cut(null, last, count);
    return first;
  }

  /** Removes the Gs after {@code previous}, up to and including {@code last}. */
  private synchronized void cut(@Nullable Goroutine previous, Goroutine last, int count) {
    Goroutine following = unlink(last);
    if (previous == null) {
      head = following;
    } else {
      previous.next = following;
    }
    if (following == null) {
      tail = previous;
    }
    size -= count;
  }

  private static @Nullable Goroutine unlink(Goroutine g) {
    Goroutine following = g.next;
    g.next = null;
    return following;
  }
}
