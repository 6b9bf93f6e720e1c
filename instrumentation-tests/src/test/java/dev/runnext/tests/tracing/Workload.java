package dev.runnext.tests.tracing;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;

import dev.runnext.Go;
import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Libc;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Does one of each thing that a trace shows, on named goroutines. It needs one P. */
final class Workload {
  static final String HOSTILE =
      "</script><img src=x onerror=alert(1)><!-- {{page.css}} \"\\\n\u2028 é😀";
  static final Duration NAP = Duration.ofMillis(50);

  private static volatile boolean hogsMayStop;

  private Workload() {}

  static void run() throws Exception {
    CountDownLatch latch = new CountDownLatch(1);
    Thread waiter = named("waiter", latch::await);
    awaitParked(waiter);
    named(HOSTILE, latch::countDown).join();
    waiter.join();
    named("sleeper", () -> Thread.sleep(NAP)).join();
    named("caller", () -> Libc.FFM.usleep(4_000 * (int) NAP.toMillis())).join();
    readFromSocket();
    hog();
    System.gc();
  }

  static Thread named(String name, Action action) {
    Runnable task =
        () -> {
          try {
            action.run();
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        };
    return Thread.ofVirtual().name(name).start(task);
  }

  private static void readFromSocket() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket accepted = server.accept()) {
      Thread reader = named("reader", () -> accepted.getInputStream().read());
      awaitParked(reader);
      // Until its M has moved on, a wake-up is left to that M, and the trace names no waker.
      named("next", () -> {}).join();
      client.getOutputStream().write(1);
      reader.join();
    }
  }

  private static void hog() throws Exception {
    Action spin =
        () -> {
          while (!hogsMayStop) {
            spinFor(Duration.ofMillis(1));
          }
        };
    long before = Go.metrics().preemptions();
    List<Thread> hogs = List.of(named("hog", spin), named("hog", spin));
    await(() -> Go.metrics().preemptions() > before + 1);
    Thread.sleep(NAP.multipliedBy(2)); // for samples of the queue in which they take turns
    hogsMayStop = true;
    joinAll(hogs);
  }
}
