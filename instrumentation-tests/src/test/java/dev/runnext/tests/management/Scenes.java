package dev.runnext.tests.management;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.isIn;

import com.sun.management.ThreadMXBean;
import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** Puts platform threads into known states, in a forked JVM. */
final class Scenes {
  /** A thread whose name starts with this stays on the OS. */
  static final String OS = "os-";

  private Scenes() {}

  static Jvm agent() {
    return Jvm.agent("adopt=true,gomaxprocs=2,noadopt=" + OS + "*");
  }

  static ThreadMXBean bean() {
    return (ThreadMXBean) ManagementFactory.getThreadMXBean();
  }

  static Thread start(String name, Action body) {
    return Thread.ofPlatform()
        .name(name)
        .daemon()
        .start(() -> {
          try {
            body.run();
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        });
  }

  /** Returns once the thread is in that state, in that method, rather than on its way there. */
  static Thread startUntil(Thread.State state, String method, String name, Action body)
      throws Exception {
    Thread thread = start(name, body);
    await(() -> isIn(thread, method) && thread.getState() == state);
    return thread;
  }

  static void sleepForEver() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
  }

  /** Takes a {@link ReentrantLock} as such, and any other object as a monitor. */
  static void holding(Object lock, Action body) throws Exception {
    if (lock instanceof ReentrantLock reentrant) {
      reentrant.lock();
      try {
        body.run();
      } finally {
        reentrant.unlock();
      }
    } else {
      synchronized (lock) {
        body.run();
      }
    }
  }

  /** Each thread takes its own lock, and then waits for the next thread's. */
  static void deadlock(List<String> names, List<Object> locks) throws Exception {
    CountDownLatch allHold = new CountDownLatch(names.size());
    Thread[] threads = new Thread[names.size()];
    for (int i = 0; i < threads.length; i++) {
      Object own = locks.get(i);
      Object next = locks.get((i + 1) % threads.length);
      Action takeNext =
          () -> {
            allHold.countDown();
            allHold.await();
            holding(next, () -> {});
          };
      threads[i] = start(names.get(i), () -> holding(own, takeNext));
    }
    for (int i = 0; i < threads.length; i++) {
      long id = threads[i].threadId();
      long owner = threads[(i + 1) % threads.length].threadId();
      await(() -> bean().getThreadInfo(id).getLockOwnerId() == owner);
    }
  }
}
