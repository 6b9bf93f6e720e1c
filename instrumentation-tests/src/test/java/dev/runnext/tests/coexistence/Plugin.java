package dev.runnext.tests.coexistence;

import static dev.runnext.tests.harness.Goroutines.joinAll;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.OsThreads;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/**
 * Is the first to use each part of the scheduler, with its loader in every place from which a
 * thread inherits, and leaves nothing running. Returns whether it was adopted.
 */
public final class Plugin implements Callable<Boolean> {
  private static final ThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();

  @Override
  public Boolean call() throws Exception {
    Thread.currentThread().setContextClassLoader(Plugin.class.getClassLoader());
    INHERITED.set(this);
    boolean adopted = OsThreads.isAdopted();
    runBusyThreads();
    AtWork.requireFewMachines();
    Thread.sleep(1);
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      socket.setSoTimeout(5);
      socket.accept().close();
    } catch (SocketTimeoutException expected) {
      // It has waited in the netpoller.
    }
    try {
      unbound();
    } catch (UnsatisfiedLinkError expected) {
      // It has passed through the wrapper.
    }
    return adopted;
  }

  private static void runBusyThreads() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(Hogs.COUNT);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < Hogs.COUNT; i++) {
      threads.add(
          Thread.ofPlatform()
              .start(() -> {
                started.countDown();
                while (started.getCount() > 0) {
                  Thread.onSpinWait();
                }
              }));
    }
    joinAll(threads);
  }

  private static native void unbound();
}
