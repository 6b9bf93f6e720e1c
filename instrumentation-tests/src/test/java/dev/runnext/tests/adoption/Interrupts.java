package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.frames;
import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.unstarted;
import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.joinAll;

import dev.runnext.tests.harness.Action;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Exchanger;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** The interrupt flag and the park permit. */
final class Interrupts {
  private Interrupts() {}

  /** Counts the calls that the JDK makes of the methods that a subclass may override. */
  private static final class Counting extends Thread {
    final AtomicInteger interrupts = new AtomicInteger();

    Counting(Runnable task) {
      super(task);
    }

    @Override
    public void interrupt() {
      interrupts.incrementAndGet();
      super.interrupt();
    }
  }

  static void anInterruptBeforeTheStartIsKept(Notes notes) throws Exception {
    Thread thread =
        unstarted("early", () -> notes.attemptAndClear("sleep", () -> Thread.sleep(9999)));
    thread.interrupt();
    notes.add("before", thread.isInterrupted());
    thread.start();
    thread.join();
    notes.add("after", thread.isInterrupted());
  }

  static void theFlagOutlivesTheThread(Notes notes) throws Exception {
    Thread interrupted = start("self", () -> Thread.currentThread().interrupt());
    Thread calm = start("calm", () -> {});
    joinAll(List.of(interrupted, calm));
    notes.add("ended", interrupted.isInterrupted(), calm.isInterrupted());
    calm.interrupt();
    notes.add("after the end", calm.isInterrupted());
  }

  static void aPendingInterruptEndsEveryWait(Notes notes) throws Exception {
    Thread self = Thread.currentThread();
    Thread ended = start("ended", () -> {});
    ended.join();
    List<Action> waits =
        List.of(
            () -> Thread.sleep(0),
            () -> Thread.sleep(9999),
            self::join,
            ended::join,
            LockSupport::park,
            Thread::yield,
            () -> new ReentrantLock().lockInterruptibly(),
            () -> new SynchronousQueue<>().take(),
            () -> new Exchanger<>().exchange(1),
            () -> {
              synchronized (self) {
                self.wait();
              }
            });
    for (Action wait : waits) {
      self.interrupt();
      notes.attemptAndClear("wait " + waits.indexOf(wait), wait);
    }
  }

  static void anInterruptedWaitThrowsFromTheUsualFrames(Notes notes) {
    Thread self = Thread.currentThread();
    for (Action wait : List.<Action>of(() -> Thread.sleep(9999), self::join)) {
      self.interrupt();
      try {
        wait.run();
      } catch (Exception e) {
        notes.add("frames", frames(e.getStackTrace()));
      }
    }
  }

  static void cancellingCallsAnOverriddenInterrupt(Notes notes) throws Exception {
    FutureTask<?> task = new FutureTask<>(() -> new SynchronousQueue<>().take());
    Counting thread = new Counting(task);
    thread.start();
    awaitParked(thread);
    task.cancel(true);
    thread.join();
    notes.add("calls", thread.interrupts);
  }

  static void restoringTheFlagCallsAnOverriddenInterrupt(Notes notes) throws Exception {
    Semaphore gate = new Semaphore(0);
    Counting thread =
        new Counting(() -> notes.attemptAndClear("gate", gate::acquireUninterruptibly));
    thread.start();
    awaitParked(thread);
    thread.interrupt();
    await(() -> !thread.isInterrupted());
    gate.release();
    thread.join();
    notes.add("calls", thread.interrupts);
  }

  static void anOverrideCanSwallowAnInterrupt(Notes notes) throws Exception {
    Thread thread =
        new Thread(() -> notes.attemptAndClear("sleep", () -> Thread.sleep(20))) {
          @Override
          public void interrupt() {}
        };
    thread.start();
    thread.interrupt();
    thread.join();
  }

  static void onlyParkTouchesThePermit(Notes notes) throws Exception {
    try (Connection connection = Connection.open()) {
      Object monitor = new Object();
      Map<String, Action> waits = new TreeMap<>();
      waits.put("sleep", () -> Thread.sleep(2));
      waits.put("yield", Thread::yield);
      waits.put("join", () -> start("brief", () -> Thread.sleep(2)).join());
      waits.put("read", connection::readLateByte);
      waits.put(
          "wait",
          () -> {
            synchronized (monitor) {
              monitor.wait(2);
            }
          });
      for (Map.Entry<String, Action> wait : waits.entrySet()) {
        // The first call may load classes, and so take locks.
        wait.getValue().run();
        LockSupport.unpark(Thread.currentThread());
        wait.getValue().run();
        LockSupport.park();
        wait.getValue().run();
        notes.add(wait.getKey() + " leaves a permit", hasPermit());
      }
    }
  }

  static void permitsDoNotAddUp(Notes notes) {
    LockSupport.unpark(Thread.currentThread());
    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    notes.add("a second permit", hasPermit());
  }

  static void anUnparkDoesNotEndASleep(Notes notes) throws Exception {
    Thread sleeper =
        start(
            "sleeper",
            () -> {
              long begin = System.nanoTime();
              Thread.sleep(30);
              notes.add("slept", System.nanoTime() - begin >= 30_000_000);
              LockSupport.park();
            });
    LockSupport.unpark(sleeper);
    awaitParked(sleeper);
    LockSupport.unpark(sleeper);
    sleeper.join();
  }

  private static boolean hasPermit() {
    long begin = System.nanoTime();
    LockSupport.parkNanos(20_000_000);
    return System.nanoTime() - begin < 20_000_000;
  }
}
