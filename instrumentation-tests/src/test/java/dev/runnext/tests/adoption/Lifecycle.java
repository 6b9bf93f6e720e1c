package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.awaitState;
import static dev.runnext.tests.adoption.Threads.frames;
import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.startMany;
import static dev.runnext.tests.adoption.Threads.unchecked;
import static dev.runnext.tests.adoption.Threads.unstarted;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.joinAll;

import dev.runnext.tests.harness.Action;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** States, stack traces and joining. */
final class Lifecycle {
  private static final long HOUR = 3_600_000;

  private Lifecycle() {}

  static void aThreadStartsOnce(Notes notes) throws Exception {
    CountDownLatch release = new CountDownLatch(1);
    Thread thread = unstarted("once", release::await);
    notes.add("new", thread.getState(), thread.isAlive(), thread.getStackTrace());
    notes.attempt("join", thread::join);
    notes.attempt("timed join", () -> thread.join(Duration.ZERO));
    thread.start();
    notes.add("started", thread.isAlive());
    notes.attempt("again", thread::start);
    release.countDown();
    thread.join();
    notes.add("ended", thread.getState(), thread.isAlive(), thread.getStackTrace());
    notes.attempt("after the end", thread::start);
    notes.attempt("daemon", () -> thread.setDaemon(true));
  }

  static void aSleeperShowsItsStateAndStack(Notes notes) throws Exception {
    observe(notes, () -> Thread.sleep(HOUR));
    observe(notes, () -> Thread.sleep(Duration.ofDays(1)));
  }

  static void aParkedThreadShowsItsStateAndStack(Notes notes) throws Exception {
    observe(notes, () -> new CountDownLatch(1).await());
    observe(notes, () -> new Semaphore(0).tryAcquire(1, TimeUnit.HOURS));
    observe(notes, () -> new LinkedBlockingQueue<>().take());
    observe(notes, () -> new CompletableFuture<>().get());
    observe(notes, () -> LockSupport.parkUntil(System.currentTimeMillis() + HOUR));
  }

  static void aWaiterShowsItsStateAndStack(Notes notes) throws Exception {
    for (long millis : new long[] {0, HOUR}) {
      observe(notes, () -> waitOn(new Object(), millis));
    }
  }

  static void aJoinerShowsItsStateAndStack(Notes notes) throws Exception {
    Thread self = Thread.currentThread();
    observe(notes, self::join);
    observe(notes, () -> self.join(HOUR));
  }

  static void aBlockedThreadShowsItsStateAndStack(Notes notes) throws Exception {
    Object monitor = new Object();
    Thread thread;
    synchronized (monitor) {
      thread = start("blocked", () -> waitOn(monitor, 1));
      awaitState(thread, Thread.State.BLOCKED);
      notes.add("stack", frames(thread.getStackTrace()));
      notes.add("holds", Thread.holdsLock(monitor));
    }
    thread.join();
  }

  static void aNotifiedThreadIsBlockedUntilTheMonitorIsFree(Notes notes) throws Exception {
    Object monitor = new Object();
    Thread thread = start("notified", () -> waitOn(monitor, 0));
    awaitParked(thread);
    synchronized (monitor) {
      monitor.notify();
      notes.add("state", thread.getState());
    }
    thread.join();
  }

  static void busyThreadsAreAlwaysRunnableAndShowNoMachinery(Notes notes) throws Exception {
    AtomicBoolean stop = new AtomicBoolean();
    CountDownLatch running = new CountDownLatch(6);
    List<Thread> threads = startMany(6, () -> spin(running, stop));
    running.await();
    Set<String> seen = new TreeSet<>();
    for (int i = 0; i < 20; i++, Thread.sleep(1)) {
      for (Thread thread : threads) {
        seen.add(thread.getState().name());
        seen.addAll(frames(thread.getStackTrace()));
      }
    }
    stop.set(true);
    joinAll(threads);
    seen.removeIf(frame -> frame.startsWith("java.util.concurrent.") || frame.endsWith(".unpark"));
    notes.add("seen", seen);
  }

  static void aThreadSeesItsOwnStack(Notes notes) throws Exception {
    Runnable look =
        () -> {
          notes.add("throwable", List.of(new Throwable().getStackTrace()));
          notes.add("thread", frames(Thread.currentThread().getStackTrace()));
          notes.add("walker", StackWalker.getInstance().<Object>walk(Stream::toList));
          notes.add("state", Thread.currentThread().getState());
        };
    Thread subclass =
        new Thread() {
          @Override
          public void run() {
            look.run();
          }
        };
    for (Thread thread : List.of(new Thread(look), subclass)) {
      thread.start();
      thread.join();
    }
  }

  static void aTimedJoinWaitsItsTime(Notes notes) throws Exception {
    CountDownLatch release = new CountDownLatch(1);
    Thread thread = start("slow", release::await);
    long begin = System.nanoTime();
    thread.join(10);
    thread.join(9, 1);
    notes.add("joined", thread.join(Duration.ofMillis(10)), thread.join(Duration.ZERO));
    notes.add("waited", System.nanoTime() - begin >= 29_000_000);
    notes.attempt("negative", () -> thread.join(-1));
    release.countDown();
    thread.join(Long.MAX_VALUE);
    notes.add("joined", thread.join(Duration.ZERO), thread.getState());
  }

  static void joinFreesTheThreadsMonitor(Notes notes) throws Exception {
    Thread thread = unstarted("locking", () -> waitOn(Thread.currentThread(), 1));
    synchronized (thread) {
      thread.start();
      thread.join();
      notes.add("joined", thread.getState(), Thread.holdsLock(thread));
    }
  }

  static void theEndOfAThreadNotifiesItsMonitor(Notes notes) throws Exception {
    Thread thread = unstarted("brief", () -> {});
    synchronized (thread) {
      thread.start();
      Thread.sleep(5);
      notes.add("alive while its monitor is held", thread.isAlive());
      thread.wait();
      notes.add("notified", thread.isAlive());
    }
  }

  static void everyKindOfThreadCanJoin(Notes notes) throws Exception {
    CountDownLatch release = new CountDownLatch(1);
    Thread target = start("target", release::await);
    Runnable join =
        unchecked(() -> {
          target.join();
          notes.add("joined", target.getState());
        });
    List<Thread> joiners =
        List.of(
            Thread.ofPlatform().start(join),
            Thread.ofPlatform().stackSize(1 << 20).start(join),
            Thread.ofVirtual().start(join));
    for (Thread joiner : joiners) {
      awaitParked(joiner);
    }
    release.countDown();
    joinAll(joiners);
  }

  static void deepRecursionFitsAndEndlessRecursionOverflows(Notes notes) throws Exception {
    notes.add("depth", descend(5_000));
    try {
      descend(-1);
    } catch (StackOverflowError e) {
      Thread.sleep(1);
      notes.add("recovered from", e.getClass());
    }
  }

  private static int descend(int depth) throws InterruptedException {
    if (depth == 0) {
      Thread.sleep(1);
      return 0;
    }
    return descend(depth - 1) + 1;
  }

  private static void spin(CountDownLatch running, AtomicBoolean stop) {
    running.countDown();
    while (!stop.get()) {}
  }

  private static void waitOn(Object monitor, long millis) throws InterruptedException {
    synchronized (monitor) {
      monitor.wait(millis);
    }
  }

  private static void observe(Notes notes, Action wait) throws Exception {
    Thread thread = start("observed", () -> notes.attemptAndClear("wait", wait));
    awaitParked(thread);
    notes.add("state", thread.getState());
    notes.add("stack", frames(thread.getStackTrace()));
    notes.add("among all", frames(Thread.getAllStackTraces().get(thread)));
    thread.interrupt();
    thread.join();
  }
}
