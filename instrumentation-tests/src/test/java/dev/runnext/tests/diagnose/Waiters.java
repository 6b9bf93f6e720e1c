package dev.runnext.tests.diagnose;

import static dev.runnext.tests.harness.Goroutines.await;

import dev.runnext.Chan;
import dev.runnext.Select;
import dev.runnext.tests.harness.Action;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** A thread for each kind of wait, named after the reason that it should be given. */
final class Waiters {
  private Waiters() {}

  /** Returns each thread's id by its name, once all wait. */
  static Map<String, Long> start(Thread.Builder builder) throws Exception {
    Object monitor = new Object();
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    Thread starter = Thread.currentThread();
    Map<String, Action> waits = new LinkedHashMap<>();
    waits.put("sleep", () -> inMonitor(monitor, () -> Thread.sleep(Long.MAX_VALUE)));
    waits.put("monitor", () -> inMonitor(monitor, () -> {}));
    waits.put("monitor wait", () -> inMonitor(lock, lock::wait));
    waits.put("lock", lock::lock);
    waits.put("IO wait", listener::accept);
    waits.put("join", starter::join);
    waits.put("park", Waiters::parkForEver);
    waits.put("semacquire", new Semaphore(0)::acquire);
    waits.put("latch wait", new CountDownLatch(1)::await);
    waits.put("queue take", new LinkedBlockingQueue<>()::take);
    waits.put("future wait", new CompletableFuture<>()::join);
    waits.put("chan receive", Chan.unbuffered()::receive);
    waits.put("chan send", () -> Chan.unbuffered().send(1));
    Select select = new Select();
    select.receive(Chan.unbuffered());
    waits.put("select", select::await);
    Map<String, Long> ids = new LinkedHashMap<>();
    for (Map.Entry<String, Action> wait : waits.entrySet()) {
      ids.put(wait.getKey(), startWaiting(builder.name(wait.getKey()), wait.getValue()).threadId());
    }
    return ids;
  }

  static Thread startWaiting(Thread.Builder builder, Action wait) throws Exception {
    Thread thread =
        builder.start(() -> {
          try {
            wait.run();
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        });
    // An adopted thread that waits for a socket counts as runnable, as a platform thread does.
    await(() ->
        thread.getState() != Thread.State.RUNNABLE
            || Arrays.toString(thread.getStackTrace()).contains("Poller.poll("));
    return thread;
  }

  static void parkForEver() {
    while (true) {
      LockSupport.park();
    }
  }

  static void inMonitor(Object monitor, Action action) throws Exception {
    synchronized (monitor) {
      action.run();
    }
  }
}
