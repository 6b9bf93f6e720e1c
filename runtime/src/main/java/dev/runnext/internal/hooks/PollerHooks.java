package dev.runnext.internal.hooks;

import dev.runnext.internal.jdk.Epoll;
import dev.runnext.internal.jdk.FileDescriptors;
import dev.runnext.internal.sched.Headroom;
import java.io.FileDescriptor;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;

/**
 * Stands in for {@code sun.nio.ch.Poller}, and hears of closes from the socket dispatchers. The
 * JDK's events are those of poll(2), which on Linux have epoll's values.
 */
public final class PollerHooks {
  private PollerHooks() {}

  public static void poll(int descriptor, int event, long nanos, BooleanSupplier isOpen) {
    Installed.netpoller.await(descriptor, event == Epoll.OUT, nanos, isOpen);
  }

  public static void pollSelector(int descriptor, long nanos) {
    Installed.netpoller.awaitSelector(descriptor, nanos);
  }

  public static void stopPoll(int descriptor, int event) {
    try {
      Headroom.demand();
      Installed.netpoller.signal(descriptor, event);
    } catch (StackOverflowError e) {
      Headroom.ranOut = true; // the socket counts as closed, so nobody would signal again
    }
  }

  public static void beforeSocketWait(FileDescriptor descriptor, int event) {
    if (!WaitHooks.usesPoller(Thread.currentThread()) && Headroom.isAvailable()) {
      Installed.netpoller.abandon(FileDescriptors.number(descriptor), event == Epoll.OUT);
    }
  }

  public static void beforeClose(FileDescriptor descriptor) {
    Installed.netpoller.forget(FileDescriptors.number(descriptor));
  }

  public static void beforeDup(FileDescriptor source, FileDescriptor replaced) {
    beforeClose(replaced);
  }

  /** For {@code jcmd Thread.vthread_pollers}. */
  public static byte[] printPollers() {
    return (Installed.netpoller + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);
  }
}
