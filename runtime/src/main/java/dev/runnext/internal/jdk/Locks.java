package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Who waits for whom. Every answer is a hint: the threads run on. */
public final class Locks {
  private static final long OWNER =
      Fields.offset(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

  private Locks() {}

  /** Whether an unmounted or pinned virtual thread is in the queue of a monitor or a lock. */
  public static boolean isAcquiring(Thread virtualThread) {
    return VirtualThreads.isEnteringMonitor(virtualThread)
        || blocker(virtualThread) instanceof AbstractOwnableSynchronizer;
  }

  /** The owner of a lock of {@code java.util.concurrent}, or null for any other object. */
  public static @Nullable Thread owner(@Nullable Object lock) {
    return lock instanceof AbstractOwnableSynchronizer
        ? (Thread) UNSAFE.getReferenceVolatile(lock, OWNER)
        : null;
  }

  /** The owner of the lock that a thread is parked on or, if it has none, the next in line. */
  public static @Nullable Thread threadAhead(Thread waiter) {
    Object lock = blocker(waiter);
    Thread owner = owner(lock);
    if (owner == null && lock instanceof AbstractQueuedSynchronizer queue) {
      return queue.getFirstQueuedThread();
    }
    if (owner == null && lock instanceof AbstractQueuedLongSynchronizer queue) {
      return queue.getFirstQueuedThread();
    }
    return owner;
  }

  private static @Nullable Object blocker(Thread running) {
    return LockSupport.getBlocker(ThreadLink.visible(running));
  }
}
