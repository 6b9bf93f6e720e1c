package dev.runnext.tests.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Starts and awaits goroutines. A wait has no limit of its own: the JVM's time-out ends it. */
public final class Goroutines {
  private Goroutines() {}

  /** The body of one of several goroutines. */
  public interface Numbered {
    void run(int index) throws Exception;
  }

  /** A failure goes to stderr, which fails the test. */
  public static Thread go(Action action) {
    return Thread.startVirtualThread(() -> {
      try {
        action.run();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    });
  }

  public static List<Thread> goMany(int count, Numbered body) {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      threads.add(go(() -> body.run(index)));
    }
    return threads;
  }

  public static <T> T onGoroutine(Callable<T> body) throws Exception {
    FutureTask<T> task = new FutureTask<>(body);
    Thread.startVirtualThread(task).join();
    return task.get();
  }

  public static void joinAll(List<Thread> threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
  }

  public static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(1);
    }
  }

  /** Also returns if the thread has ended, so that its result tells what went wrong. */
  public static void awaitParked(Thread thread) throws Exception {
    await(() -> isParked(thread));
  }

  public static boolean isParked(Thread thread) {
    return Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING, Thread.State.TERMINATED)
        .contains(thread.getState());
  }

  public static boolean isIn(Thread thread, String method) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals(method));
  }

  public static void spinFor(Duration duration) {
    long end = System.nanoTime() + duration.toNanos();
    while (System.nanoTime() < end) {
      Thread.onSpinWait();
    }
  }
}
