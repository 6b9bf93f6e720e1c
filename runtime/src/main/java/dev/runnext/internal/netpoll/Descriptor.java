package dev.runnext.internal.netpoll;

import dev.runnext.internal.jdk.Epoll;
import java.io.IOException;

/**
 * The poller's state for one descriptor number. It outlives the socket: the JDK closes a descriptor
 * only when no thread waits on it, and an event left over from the last socket is merely spurious.
 */
final class Descriptor {
  private static final int FAILURE = Epoll.ERROR | Epoll.HANG_UP;

  final WaitSlot reader = new WaitSlot();
  final WaitSlot writer = new WaitSlot();

  /** The directions registered with epoll. Written under this monitor, which no M takes. */
  private volatile int watched;

  /** A direction is registered at its first wait, so an unneeded one produces no events. */
  void ensureWatched(Epoll epoll, int number, int direction) throws IOException {
    if (!isWatched(direction)) {
      synchronized (this) {
        int directions = watched | direction;
        epoll.watch(number, directions | Epoll.READ_HANG_UP | Epoll.EDGE_TRIGGERED, watched != 0);
        watched = directions;
      }
    }
  }

  /** Must precede the close, or the next socket with this number would never be registered. */
  void forget(Epoll epoll, int number) {
    if (watched != 0) {
      synchronized (this) {
        watched = 0;
        epoll.forget(number);
      }
    }
  }

  boolean isWatched(int direction) {
    return (watched & direction) != 0;
  }

  void signal(int events) {
    if ((events & (Epoll.IN | Epoll.READ_HANG_UP | FAILURE)) != 0) {
      reader.signal();
    }
    if ((events & (Epoll.OUT | FAILURE)) != 0) {
      writer.signal();
    }
  }
}
