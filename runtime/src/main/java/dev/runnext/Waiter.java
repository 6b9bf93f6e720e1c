package dev.runnext;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The record of one thread's wait to send or receive on one channel: Go's sudog. Whoever takes it
 * from its queue and claims it must complete it before releasing the channel's lock.
 */
final class Waiter {

  final Thread thread = Thread.currentThread();

  /** What a sender wants to send. Null for a receiver. */
  final @Nullable Object offer;

  /** Shared by the records of one select. Only the first to set it may be completed. */
  private final @Nullable AtomicReference<@Nullable Object> winner;

  /** The value that changed hands, or {@link Channel#CLOSED}. Null until then. */
  volatile @Nullable Object result;

  /** Guarded by the channel's lock, as is the next. */
  @Nullable Waiter previous;

  @Nullable Waiter next;

  Waiter(@Nullable Object offer, @Nullable AtomicReference<@Nullable Object> winner) {
    this.offer = offer;
    this.winner = winner;
  }

  boolean claim() {
    return winner == null || winner.compareAndSet(null, this);
  }

  /**
   * The caller then wakes the thread. The store must be volatile: an unpark that finds a stale
   * permit only reads it, and that read must not pass this write.
   */
  void complete(Object outcome) {
    result = outcome;
  }

  /** Called with no lock held, since the woken thread may run at once. */
  static void wake(@Nullable Waiter waiter) {
    if (waiter != null) {
      LockSupport.unpark(waiter.thread);
    }
  }
}
