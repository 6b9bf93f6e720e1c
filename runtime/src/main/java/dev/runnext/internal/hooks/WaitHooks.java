package dev.runnext.internal.hooks;

import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.adopt.Waits;
import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.netpoll.Netpoller;
import dev.runnext.internal.sched.Syscalls;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/** Makes an adopted thread park, sleep, join and wait for I/O as a platform thread appears to. */
public final class WaitHooks {
  private WaitHooks() {}

  /** In place of {@code Unsafe.park}. */
  @Hidden
  public static void park(Object unsafe, boolean absolute, long time) {
    Adoption adoption = Adoption.current();
    if (adoption == null) {
      PlatformThreads.park(absolute, time);
    } else {
      adoption.waits.park(absolute, time);
    }
  }

  /** In place of {@code Unsafe.unpark}. */
  public static void unpark(Object unsafe, @Nullable Object target) {
    if (target instanceof Thread thread && !tryUnpark(thread)) {
      Carriers.unpark(thread);
    }
  }

  /** Also takes a hidden thread, from the JDK code that still sees those. */
  public static boolean tryUnpark(Thread thread) {
    Adoption adoption = Adoption.of(thread);
    if (adoption != null) {
      adoption.waits.unpark();
    }
    return adoption != null;
  }

  @ForceInline
  @Hidden
  public static boolean trySleep(long nanos) throws InterruptedException {
    boolean adopted = Adoption.current() != null;
    if (adopted) {
      Waits.sleep(nanos);
    }
    return adopted;
  }

  /** The JDK's join waits on the monitor, which is slower but frees it if the caller holds it. */
  public static boolean joinsByParking(Thread thread, long millis) {
    return millis >= 0
        && ThreadHooks.isVisible(thread)
        && Adoption.current() != null
        && !Thread.holdsLock(thread);
  }

  @Hidden
  public static void join(Thread thread, long millis) throws InterruptedException {
    Adoption adoption = Adoption.of(thread);
    if (adoption == null) {
      thread.join(millis);
    } else {
      adoption.waits.join(millis);
    }
  }

  public static void enterSocketWait() {
    enterIo(/* interruptible= */ false);
  }

  public static void enterSelectorWait() {
    enterIo(/* interruptible= */ true);
  }

  public static void exitIo() {
    Adoption adoption = Adoption.current();
    if (adoption != null) {
      adoption.exitIo();
    }
  }

  /**
   * The JDK allocates for a virtual thread's wait, and not for a platform thread's. A wait may end
   * early, so in a full heap it becomes a nap, after which the caller tries the socket again.
   */
  @Hidden
  public static void afterFailedSocketWait(Throwable failure) throws Throwable {
    if (!(failure instanceof OutOfMemoryError) || Adoption.current() == null) {
      throw failure;
    }
    VirtualThreads.park(Netpoller.UNWATCHED_WAIT);
  }

  /** Whether an interrupt ends the current thread's wait for a {@code java.net} socket. */
  public static boolean endsSocketWait(Thread current) {
    return current.isInterrupted() && Adoption.current() == null;
  }

  /** In place of {@code isVirtual} in channel code, which then blocks the OS thread if false. */
  public static boolean usesPoller(Thread current) {
    Adoption adoption = Adoption.current();
    return adoption == null
        ? current.isVirtual()
        : !adoption.posesAsPlatformThread && !Syscalls.waitsForIoOnTheOs();
  }

  public static void beginIo() {
    Syscalls.beginIo();
  }

  /**
   * The JDK is about to note, or with {@code -esa} to check, which OS thread is in a file channel.
   */
  public static void poseAsPlatformThread() {
    Adoption adoption = Adoption.current();
    if (adoption != null) {
      Carriers.pin();
      adoption.posesAsPlatformThread = true;
    }
  }

  public static void endPose() {
    Adoption adoption = Adoption.current();
    if (adoption != null) {
      adoption.posesAsPlatformThread = false;
      Carriers.unpin();
    }
  }

  /** Closing the channel signals the OS threads that are in it, so this one must not move. */
  public static void joinedChannel() {
    if (Adoption.current() != null) {
      Carriers.pin();
    }
  }

  /** The index is -1 if the thread never joined. */
  public static void afterLeavingChannel(int index) {
    if (index != -1 && Adoption.current() != null) {
      Carriers.unpin();
    }
  }

  // For the JDK's own poller, whose waits must leave the application's permit alone.

  public static void parkInPoller() {
    VirtualThreads.park(0);
  }

  public static void parkNanosInPoller(long nanos) {
    VirtualThreads.park(nanos);
  }

  public static void unparkFromPoller(Thread waiter) {
    VirtualThreads.unpark(waiter);
  }

  private static void enterIo(boolean interruptible) {
    Adoption adoption = Adoption.current();
    if (adoption != null) {
      adoption.enterIo(interruptible);
    }
  }
}
