package dev.runnext.internal.sched;

import java.util.Arrays;
import java.util.Objects;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * A P's timers, in a 4-ary heap. Its monitor guards it, and is contended only when another M fires
 * or cancels one of them. A cancelled timer leaves at once, so it retains nothing.
 */
@Contended
final class TimerHeap {
  private static final int ARITY = 4;
  private static final int MINIMUM_CAPACITY = 64;

  private @Nullable Timer[] timers = new Timer[MINIMUM_CAPACITY];

  /** The timers' deadlines again, so that sifting reads no timer. */
  private long[] deadlines = new long[MINIMUM_CAPACITY];

  private int size;

  /** Where timers go while this heap's P is retired. */
  private @Nullable TimerHeap successor;

  /** Writing it precedes the writer's look for an M that watches timers. */
  private volatile long earliest = Clock.NEVER;

  long earliest() {
    return earliest;
  }

  synchronized int size() {
    return size;
  }

  synchronized void add(Timer timer) {
    if (successor != null) {
      successor.add(timer);
      return;
    }
    if (size == timers.length) {
      resize(size * 2);
    }
    timer.heap = this;
    siftUp(size++, timer);
    publishEarliest();
  }

  /** Returns false if the timer has fired or moved to another heap. */
  synchronized boolean remove(Timer timer) {
    if (timer.heap != this) {
      return false;
    }
    timer.heap = null;
    removeAt(timer.index);
    return true;
  }

  /** Runs the tasks that are due, without the lock: they take the JDK's locks. */
  void fireDue(long now) {
    while (earliest <= now) {
      Runnable task = pollDue(now);
      if (task != null) {
        task.run();
      }
    }
  }

  /** Sends every timer, present and future, to another heap; null ends that. */
  synchronized void forwardTo(@Nullable TimerHeap heap) {
    successor = heap;
    try {
      while (heap != null && size > 0) {
        heap.add(at(size - 1));
        removeAt(size - 1);
      }
    } catch (OutOfMemoryError e) {
      // The rest stay here, for sysmon or an idle M to fire.
    }
  }

  @DontInline
  private synchronized @Nullable Runnable pollDue(long now) {
    if (size == 0 || deadlines[0] > now) {
      return null;
    }
    Timer timer = at(0);
    remove(timer);
    return timer.task;
  }

  private void removeAt(int index) {
    Timer last = at(--size);
    timers[size] = null;
    if (index < size) {
      siftUp(siftHoleDown(index, last.deadline), last);
    }
    publishEarliest();
    if (size < timers.length / 8 && timers.length > MINIMUM_CAPACITY) {
      try {
        resize(timers.length / 2);
      } catch (OutOfMemoryError e) {
        // The larger arrays still serve, and the caller must not lose its timer.
      }
    }
  }

  private void siftUp(int hole, Timer timer) {
    while (hole > 0 && deadlines[(hole - 1) / ARITY] > timer.deadline) {
      int parent = (hole - 1) / ARITY;
      place(hole, at(parent), deadlines[parent]);
      hole = parent;
    }
    place(hole, timer, timer.deadline);
  }

  private int siftHoleDown(int hole, long deadline) {
    for (int first = hole * ARITY + 1; first < size; first = hole * ARITY + 1) {
      int least = first;
      for (int child = first + 1; child < Math.min(first + ARITY, size); child++) {
        least = deadlines[child] < deadlines[least] ? child : least;
      }
      if (deadlines[least] >= deadline) {
        break;
      }
      place(hole, at(least), deadlines[least]);
      hole = least;
    }
    return hole;
  }

  private void place(int index, Timer timer, long deadline) {
    timers[index] = timer;
    deadlines[index] = deadline;
    timer.index = index;
  }

  private Timer at(int index) {
    return Objects.requireNonNull(timers[index]);
  }

  private void publishEarliest() {
    long first = size == 0 ? Clock.NEVER : deadlines[0];
    if (first != earliest) {
      earliest = first;
    }
  }

  private void resize(int capacity) {
    long[] resized = Arrays.copyOf(deadlines, capacity);
    timers = Arrays.copyOf(timers, capacity);
    deadlines = resized;
  }
}
