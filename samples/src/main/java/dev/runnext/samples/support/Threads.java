package dev.runnext.samples.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a group of threads and reports their failures to the thread that started them. */
public final class Threads {
  /** The body of one thread in a group. */
  @FunctionalInterface
  public interface Body {
    void run(int index) throws Exception;
  }

  private final List<Thread> members = new ArrayList<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private Threads() {}

  /** Starts {@code count} threads, numbered from zero. */
  public static Threads start(ThreadFactory factory, int count, Body body) {
    Threads group = new Threads();
    for (int i = 0; i < count; i++) {
      int index = i;
      Thread thread = factory.newThread(() -> group.run(body, index));
      group.members.add(thread);
      thread.start();
    }
    return group;
  }

  /** Starts {@code count} virtual threads, numbered from zero. */
  public static Threads startVirtual(int count, Body body) {
    return start(Thread.ofVirtual().factory(), count, body);
  }

  /** Waits for every thread, then throws the first failure if there was one. */
  public void join() throws InterruptedException, ExecutionException {
    for (Thread thread : members) {
      thread.join();
    }
    Throwable cause = failure.get();
    if (cause != null) {
      throw new ExecutionException(cause);
    }
  }

  private void run(Body body, int index) {
    try {
      body.run(index);
    } catch (Throwable e) {
      failure.compareAndSet(null, e);
    }
  }
}
