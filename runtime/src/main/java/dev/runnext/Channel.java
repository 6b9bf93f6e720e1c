package dev.runnext;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The state behind a {@link Chan} and its views: a ring buffer and two queues under one lock.
 *
 * <p>Receivers wait only while the buffer is empty, and senders only while it is full. Whoever
 * finds a waiter does that waiter's half of the transfer too, so a woken thread has nothing left to
 * compete for. A waiter that gives up takes the lock first, and so finds that its transfer has
 * either happened entirely or never will.
 *
 * <p>An operation that gives up reports "not done" and leaves any interrupt to its caller.
 */
class Channel extends SpinLock {
  /** The outcome of an operation that met a closed channel. */
  static final Object CLOSED = new Object();

  private static final AtomicLong RANKS = new AtomicLong();

  final WaitQueue senders = new WaitQueue();
  final WaitQueue receivers = new WaitQueue();
  private final @Nullable Object[] buffer;
  private int head;
  private int count;
  private boolean closed;
  private long rank;

  Channel(int capacity) {
    buffer = new Object[capacity];
  }

  /** Returns whether the value was sent within {@code nanos}. */
  final boolean send(Object value, long nanos) {
    checked(value);
    Waiter receiver;
    Waiter self = null;
    lock();
    try {
      if (closed) {
        throw ClosedChanException.onSend();
      }
      receiver = receivers.claimFirst();
      if (receiver != null) {
        receiver.complete(value);
      } else if (count < buffer.length) {
        push(value);
      } else if (nanos == 0) {
        return false;
      } else {
        self = senders.add(new Waiter(value, null));
      }
    } finally {
      unlock();
    }
    Waiter.wake(receiver);
    return self == null || wasSent(await(self, senders, nanos));
  }

  static <T> T checked(T value) {
    return Objects.requireNonNull(value, "a channel cannot carry null");
  }

  static boolean wasSent(@Nullable Object outcome) {
    if (outcome == CLOSED) {
      throw ClosedChanException.onSend();
    }
    return outcome != null;
  }

  /** Returns a value, {@link #CLOSED}, or null if neither came within {@code nanos}. */
  final @Nullable Object receive(long nanos) {
    fireIfDue();
    Waiter sender;
    Waiter self = null;
    Object value = null;
    lock();
    try {
      sender = senders.claimFirst();
      if (sender != null) {
        value = takeFrom(sender);
      } else if (count > 0) {
        value = pop();
      } else if (closed) {
        value = CLOSED;
      } else if (nanos > 0) {
        self = receivers.add(new Waiter(null, null));
      }
    } finally {
      unlock();
    }
    Waiter.wake(sender);
    return self == null ? value : await(self, receivers, nanos);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Only a T can have been sent.
  static <T> @Nullable T valueOf(@Nullable Object outcome) {
    return outcome == CLOSED ? null : (T) outcome;
  }

  final void close() {
    List<Waiter> woken;
    lock();
    try {
      if (closed) {
        throw new ClosedChanException("the channel is closed already");
      }
      // Made first, so that a lack of memory leaves the channel open.
      woken = new ArrayList<>(receivers.size() + senders.size());
      closed = true;
      dismiss(receivers, woken);
      dismiss(senders, woken);
    } finally {
      unlock();
    }
    for (int i = 0; i < woken.size(); i++) {
      Waiter.wake(woken.get(i));
    }
  }

  /** Ends a wait. Afterwards the waiter's result is final, whether or not there is one. */
  final void withdraw(Waiter waiter, WaitQueue queue) {
    if (waiter.result == null) {
      lock();
      try {
        queue.remove(waiter);
      } finally {
        unlock();
      }
    }
  }

  /** The caller holds the lock. True may rest on the record of a select that is decided. */
  final boolean maySend() {
    return count < buffer.length || closed || !receivers.isEmpty();
  }

  /** As {@link #maySend}, for a receive. */
  final boolean mayReceive() {
    return count > 0 || closed || !senders.isEmpty();
  }

  int capacity() {
    return buffer.length;
  }

  int size() {
    lock();
    int size = count;
    unlock();
    return size;
  }

  final boolean isClosed() {
    lock();
    boolean result = closed;
    unlock();
    return result;
  }

  /** The order in which a select locks channels. It is given out late, as few channels need it. */
  final long rank() {
    lock();
    if (rank == 0) {
      rank = RANKS.incrementAndGet();
    }
    long result = rank;
    unlock();
    return result;
  }

  /** When a waiting receiver has to call {@link #fireIfDue}. It takes no lock. */
  long alarm() {
    return Parking.NEVER;
  }

  /** Lets a timer's channel catch up with the clock. */
  void fireIfDue() {}

  /** The caller holds the lock, and has seen room. */
  final void push(Object value) {
    int untilEnd = buffer.length - head;
    buffer[count < untilEnd ? head + count : count - untilEnd] = value;
    count++;
  }

  /** The caller holds the lock, and has seen a value. */
  final @Nullable Object pop() {
    Object value = buffer[head];
    buffer[head] = null;
    head = head + 1 == buffer.length ? 0 : head + 1;
    count--;
    return value;
  }

  /** Buffered values are older than the sender's, which takes the place that falls free. */
  private @Nullable Object takeFrom(Waiter sender) {
    Object offer = Objects.requireNonNull(sender.offer);
    Object value = offer;
    if (count > 0) {
      value = pop();
      push(offer);
    }
    sender.complete(offer);
    return value;
  }

  private @Nullable Object await(Waiter self, WaitQueue queue, long nanos) {
    try {
      long deadline = Parking.deadlineAfter(nanos);
      while (self.result == null && Parking.park(this, deadline, alarm())) {
        fireIfDue();
      }
    } finally {
      withdraw(self, queue);
    }
    return self.result;
  }

  private static void dismiss(WaitQueue queue, List<Waiter> woken) {
    for (Waiter waiter = queue.claimFirst(); waiter != null; waiter = queue.claimFirst()) {
      waiter.complete(CLOSED);
      woken.add(waiter);
    }
  }
}
