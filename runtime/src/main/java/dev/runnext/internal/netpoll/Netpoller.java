package dev.runnext.internal.netpoll;

import dev.runnext.internal.jdk.Epoll;
import dev.runnext.internal.jdk.ShutdownSlot;
import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.Headroom;
import dev.runnext.internal.sched.NetworkPoller;
import dev.runnext.internal.sched.Scheduler;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One epoll instance for the whole process, made when a thread first waits. A socket is registered
 * once, edge-triggered, so a wait costs no system call of its own.
 */
public final class Netpoller implements NetworkPoller {
  /** A selector's closer wakes it through the selector's own eventfd. */
  private static final BooleanSupplier ALWAYS_OPEN =
      new BooleanSupplier() {
        @Override
        public boolean getAsBoolean() {
          return true;
        }
      };

  /** How long a thread that cannot be watched for waits before it tries its socket again. */
  public static final long UNWATCHED_WAIT = 10 * Clock.MILLISECOND;

  private final Scheduler scheduler;
  private final DescriptorTable descriptors = new DescriptorTable();
  private volatile @Nullable Epoll epoll;

  public Netpoller(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Call only after an attempt at I/O has found the descriptor not ready. */
  public void await(int number, boolean writing, long nanos, BooleanSupplier isOpen) {
    Descriptor descriptor = descriptors.get(number);
    long limit = nanos;
    try {
      descriptor.ensureWatched(open(), number, writing ? Epoll.OUT : Epoll.IN);
    } catch (IOException e) {
      limit = unwatched(nanos);
    }
    (writing ? descriptor.writer : descriptor.reader).await(limit, isOpen);
  }

  /** A selector is watched for one event at a time: a busy one would otherwise flood the poller. */
  public void awaitSelector(int number, long nanos) {
    Descriptor descriptor = descriptors.get(number); // first, or the one event could find none
    long limit = nanos;
    try {
      open().watch(number, Epoll.IN | Epoll.ONE_SHOT, /* added= */ true);
    } catch (IOException e) {
      limit = unwatched(nanos);
    }
    descriptor.reader.await(limit, ALWAYS_OPEN);
  }

  /**
   * The kernel has no descriptor or watch left for the poller. An OS thread's wait needs neither,
   * so this one must not fail: it ends early, and its caller tries again.
   */
  private static long unwatched(long nanos) {
    return nanos > 0 ? Math.min(nanos, UNWATCHED_WAIT) : UNWATCHED_WAIT;
  }

  /** Wakes the waiters for these epoll events, as for a close or a shutdown. */
  public void signal(int number, int events) {
    Descriptor descriptor = descriptors.find(number);
    if (descriptor != null) {
      descriptor.signal(events);
    }
  }

  /** Wakes every waiter, which then looks at its socket again. */
  public void signalAll() {
    for (int number = 0; number < descriptors.capacity(); number++) {
      signal(number, Epoll.IN | Epoll.OUT);
    }
  }

  /** Call before a descriptor is closed or replaced. */
  public void forget(int number) {
    Descriptor descriptor = descriptors.find(number);
    Epoll opened = epoll;
    if (descriptor != null && opened != null) {
      descriptor.forget(opened, number);
    }
  }

  /**
   * Call before an OS thread blocks on a descriptor that a goroutine may have waited for. It stops
   * that direction's events, since each would wake an M for nothing. A waiter in the other
   * direction is woken to register again.
   */
  public void abandon(int number, boolean writing) {
    Descriptor descriptor = descriptors.find(number);
    if (descriptor != null && descriptor.isWatched(writing ? Epoll.OUT : Epoll.IN)) {
      forget(number);
      descriptor.signal(Epoll.IN | Epoll.OUT);
    }
  }

  @Override
  public int poll(boolean block) {
    return Objects.requireNonNull(epoll).poll(block);
  }

  @Override
  public void dispatch(int events) {
    Epoll opened = Objects.requireNonNull(epoll);
    for (int i = 0; i < events; i++) {
      signal(opened.descriptorAt(i), opened.eventsAt(i));
    }
  }

  @Override
  public String toString() {
    int readers = 0;
    int writers = 0;
    for (int number = 0; number < descriptors.capacity(); number++) {
      Descriptor descriptor = descriptors.find(number);
      readers += descriptor != null && descriptor.reader.hasWaiter() ? 1 : 0;
      writers += descriptor != null && descriptor.writer.hasWaiter() ? 1 : 0;
    }
    return "Runnext netpoller [waiting to read = " + readers + ", to write = " + writers + "]";
  }

  private Epoll open() throws IOException {
    Epoll opened = epoll;
    return opened != null ? opened : create();
  }

  private synchronized Epoll create() throws IOException {
    Epoll opened = epoll;
    if (opened == null) {
      Headroom.demand();
      opened = new Epoll();
      // A native method links at its first call, which loads classes: not a job for an M.
      opened.poll(false);
      opened.descriptorAt(0);
      epoll = opened;
      scheduler.usePoller(this);
      ShutdownSlot.tryRunLast(new Unblocker(opened));
    }
    return opened;
  }

  /** At exit the JVM waits 300 ms for any thread that is in native code, such as epoll_wait. */
  private record Unblocker(Epoll epoll) implements Runnable {
    @Override
    public void run() {
      try {
        epoll.stopBlocking();
      } catch (IOException e) {
        // No descriptor is left, so the JVM will wait.
      }
    }
  }
}
