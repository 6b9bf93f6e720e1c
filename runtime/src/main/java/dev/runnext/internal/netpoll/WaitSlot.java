package dev.runnext.internal.netpoll;

import dev.runnext.internal.jdk.VirtualThreads;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One direction of one descriptor. The JDK lets one thread at a time wait here, and that thread
 * retries its call after every wake-up, so a spurious one is harmless and a lost one is a hang.
 *
 * <ul>
 *   <li>null: nothing. The waiter may change it to itself, and the poller to READY.
 *   <li>READY: an edge came with nobody waiting. The next waiter clears it and does not park.
 *   <li>a thread: it waits. The poller clears it and unparks it, or it clears it on giving up.
 * </ul>
 */
@SuppressWarnings("serial") // extends the reference to save an indirection; never serialised
final class WaitSlot extends AtomicReference<@Nullable Object> {
  private static final Object READY = new Object();

  /** Waits for an edge, the time-out (0 for none), an interrupt or a close. */
  void await(long nanos, BooleanSupplier isOpen) {
    Thread waiter = Thread.currentThread();
    if (!compareAndSet(null, waiter)) {
      set(null);
      return;
    }
    try {
      // A closer marks the socket first and signals second, so this order cannot miss it.
      if (isOpen.getAsBoolean()) {
        VirtualThreads.park(nanos);
      }
    } finally {
      if (get() == waiter) {
        compareAndSet(waiter, null);
      }
    }
  }

  void signal() {
    for (Object seen = get(); seen != READY; seen = get()) {
      if (compareAndSet(seen, seen == null ? READY : null)) {
        if (seen instanceof Thread waiter) {
          VirtualThreads.unpark(waiter);
        }
        return;
      }
    }
  }

  boolean hasWaiter() {
    return get() instanceof Thread;
  }
}
