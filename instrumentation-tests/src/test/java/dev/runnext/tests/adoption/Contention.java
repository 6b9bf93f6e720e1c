package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.frames;
import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.startMany;
import static dev.runnext.tests.adoption.Threads.unchecked;
import static dev.runnext.tests.harness.Goroutines.joinAll;

import dev.runnext.tests.harness.Action;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Many threads at once: a lost wake-up shows as a time-out. */
final class Contention {
  private Contention() {}

  static void aTokenGoesRoundARingByNotifyAll(Notes notes) throws Exception {
    int size = 16;
    int[] turn = {0};
    AtomicInteger seats = new AtomicInteger();
    Action player =
        () -> {
          for (int mine = seats.getAndIncrement(); mine < 100 * size; mine += size) {
            synchronized (turn) {
              while (turn[0] != mine) {
                turn.wait();
              }
              turn[0]++;
              turn.notifyAll();
            }
          }
        };
    joinAll(startMany(size, player));
    notes.add("turns", turn[0]);
  }

  static void timedWaitsRaceWithNotify(Notes notes) throws Exception {
    int[] waits = {0};
    Action waiter =
        () -> {
          for (int i = 0; i < 100; i++) {
            synchronized (waits) {
              if (i % 3 == 0) {
                waits.notify();
              }
              waits.wait(1);
              waits[0]++;
            }
          }
        };
    joinAll(startMany(100, waiter));
    notes.add("waits", waits[0]);
  }

  static void noInterruptIsLostOrSeenTwice(Notes notes) throws Exception {
    Object monitor = new Object();
    List<Action> waits =
        List.of(
            () -> Thread.sleep(Long.MAX_VALUE),
            () -> Thread.currentThread().join(),
            () -> new CountDownLatch(1).await(),
            () -> {
              synchronized (monitor) {
                while (true) {
                  monitor.wait(); // an interrupt that the last wait took can still end this one
                }
              }
            });
    Semaphore seen = new Semaphore(0);
    Thread target =
        start(
            "target",
            () -> {
              for (int i = 0; i < 4000; i++) {
                try {
                  waits.get(i % waits.size()).run();
                } catch (InterruptedException e) {
                  seen.release();
                }
              }
            });
    for (int i = 0; i < 4000; i++) {
      target.interrupt();
      seen.acquire();
    }
    target.join();
    notes.add("left over", seen.availablePermits(), target.isInterrupted());
  }

  static void briefThreadsEndWhileOthersLookAtThem(Notes notes) throws Exception {
    Set<String> seen = new ConcurrentSkipListSet<>();
    Action parent =
        () -> {
          for (int i = 0; i < 200; i++) {
            Thread child = start("brief", () -> {});
            child.interrupt();
            boolean ended = child.getState() == Thread.State.TERMINATED;
            synchronized (child) { // the JVM changes the two in turn, under this monitor
              seen.add("alive though terminated " + (ended && child.isAlive()));
            }
            seen.add("interrupted " + child.isInterrupted());
            seen.add(
                "machinery "
                    + frames(child.getStackTrace()).toString().contains("runnext.internal"));
            child.join();
            seen.add(child.getState() + " " + child.isAlive() + " " + child.isInterrupted());
          }
        };
    joinAll(startMany(8, parent));
    notes.add("seen", seen);
  }

  static void threadsWaitForAClassThatAnotherInitialises(Notes notes) throws Exception {
    class Slow {
      static final AtomicInteger USES = new AtomicInteger();

      static {
        unchecked(() -> Thread.sleep(20)).run();
      }
    }
    joinAll(startMany(20, () -> Slow.USES.incrementAndGet()));
    notes.add("uses", Slow.USES);
  }

  static void executorsAndTimersRunAndShutDown(Notes notes) throws Exception {
    for (ExecutorService pool :
        List.of(
            Executors.newFixedThreadPool(8),
            Executors.newCachedThreadPool(),
            Executors.newScheduledThreadPool(4),
            Executors.newWorkStealingPool(4),
            Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory()))) {
      int sum = 0;
      for (Future<Integer> one :
          pool.invokeAll(Collections.<Callable<Integer>>nCopies(200, () -> 1))) {
        sum += one.get();
      }
      CountDownLatch running = new CountDownLatch(1);
      pool.submit(() -> {
        running.countDown();
        return new SynchronousQueue<>().take();
      });
      running.await();
      pool.shutdownNow();
      notes.add("pool", sum, pool.awaitTermination(1, TimeUnit.HOURS));
    }
    CompletableFuture<String> late = new CompletableFuture<>();
    notes.add("delayed", late.completeOnTimeout("late", 5, TimeUnit.MILLISECONDS).get());
  }
}
