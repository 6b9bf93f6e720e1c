package dev.runnext.internal.sched;

import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task with a deadline. The JDK holds it as a {@link Future}, and only ever cancels it. */
final class Timer implements Future<Void> {
  final long deadline;

  /** Null once it has been cancelled. */
  @Nullable Runnable task;

  /** Written under the lock of the heap that it names; null once the timer has left for good. */
  @Nullable TimerHeap heap;

  /** Its position in {@link #heap}, guarded by that heap's lock. */
  int index;

  Timer(long deadline, Runnable task) {
    this.deadline = deadline;
    this.task = task;
  }

  @Override
  public boolean cancel(boolean interrupt) {
    task = null;
    for (TimerHeap owner = heap; owner != null; owner = heap) {
      if (owner.remove(this)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isCancelled() {
    return task == null;
  }

  @Override
  public boolean isDone() {
    return heap == null;
  }

  @Override
  public Void get() {
    throw new UnsupportedOperationException("a timer has no result");
  }

  @Override
  public Void get(long timeout, TimeUnit unit) {
    return get();
  }
}
