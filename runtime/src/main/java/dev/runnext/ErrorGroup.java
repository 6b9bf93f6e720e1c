package dev.runnext;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks as goroutines, a limited number at a time, and reports the first failure: Go's
 * errgroup. That failure also cancels the group: the other tasks are interrupted, and any that
 * start later start interrupted.
 *
 * {@snippet :
 * ErrorGroup group = ErrorGroup.withLimit(8);
 * for (URI uri : uris) {
 *   group.go(() -> fetch(uri));
 * }
 * group.await();
 * }
 */
public final class ErrorGroup {
  private final Semaphore slots;
  private final WaitGroup tasks = new WaitGroup();
  private final Set<Thread> running = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

  private ErrorGroup(int limit) {
    slots = new Semaphore(limit);
  }

  /** Makes a group that starts every task at once. */
  public static ErrorGroup unlimited() {
    return new ErrorGroup(Integer.MAX_VALUE);
  }

  /**
   * Makes a group that runs at most {@code limit} tasks at a time.
   *
   * @throws IllegalArgumentException if the limit is not positive
   */
  public static ErrorGroup withLimit(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("a group's limit must be positive, not " + limit);
    }
    return new ErrorGroup(limit);
  }

  /**
   * Waits until the group is below its limit, then starts the task.
   *
   * @throws InterruptedException if the thread is interrupted first; the task is not started
   */
  public void go(Task task) throws InterruptedException {
    Objects.requireNonNull(task, "task");
    slots.acquire();
    start(task);
  }

  /** Starts the task if the group is below its limit, and returns whether it did. */
  public boolean tryGo(Task task) {
    Objects.requireNonNull(task, "task");
    boolean admitted = slots.tryAcquire();
    if (admitted) {
      start(task);
    }
    return admitted;
  }

  /**
   * Waits for every task to end.
   *
   * @throws ExecutionException if any task failed; its cause is the first failure
   * @throws InterruptedException if the thread is interrupted first; the tasks run on
   */
  public void await() throws InterruptedException, ExecutionException {
    tasks.await();
    Throwable failure = firstFailure.get();
    if (failure != null) {
      throw new ExecutionException(failure);
    }
  }

  private void start(Task task) {
    try {
      tasks.go(() -> run(task));
    } catch (RuntimeException | Error notStarted) {
      slots.release();
      throw notStarted;
    }
  }

  private void run(Task task) {
    Thread self = Thread.currentThread();
    try {
      // A failing task records its failure and then reads the set, so one of the two interrupts.
      running.add(self);
      if (firstFailure.get() != null) {
        self.interrupt();
      }
      task.run();
    } catch (Throwable failure) {
      if (firstFailure.compareAndSet(null, failure)) {
        running.forEach(Thread::interrupt);
      }
    } finally {
      running.remove(self);
      slots.release();
    }
  }
}
