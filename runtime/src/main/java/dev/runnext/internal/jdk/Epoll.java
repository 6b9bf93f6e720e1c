package dev.runnext.internal.jdk;

import java.io.IOException;

/** One Linux epoll instance with its event buffer, through the JDK's own native binding. */
public final class Epoll {
  public static final int IN = 0x1;
  public static final int OUT = 0x4;
  public static final int ERROR = 0x8;
  public static final int HANG_UP = 0x10;
  public static final int READ_HANG_UP = 0x2000;
  public static final int ONE_SHOT = 1 << 30;
  public static final int EDGE_TRIGGERED = 1 << 31;

  private static final int ADD = 1;
  private static final int DELETE = 2;
  private static final int MODIFY = 3;

  /** Events taken per call: Go's value. */
  private static final int BATCH = 128;

  /** The waiting thread may be the only one left to run goroutines, if the OS refuses more. */
  private static final int LONGEST_WAIT_MILLIS = 1000;

  private final int epollDescriptor;
  private final long buffer;

  public Epoll() throws IOException {
    epollDescriptor = EpollBridge.create();
    buffer = EpollBridge.allocateEvents(BATCH);
  }

  /** Sets the events to report for a descriptor. A wrong {@code added} costs a second call. */
  public void watch(int descriptor, int events, boolean added) throws IOException {
    int errno = control(added ? MODIFY : ADD, descriptor, events);
    if (errno != 0 && control(added ? ADD : MODIFY, descriptor, events) != 0) {
      throw new IOException("epoll_ctl failed with " + errno);
    }
  }

  /** Fails only if the kernel has dropped the descriptor already. */
  public void forget(int descriptor) {
    control(DELETE, descriptor, 0);
  }

  /** Fills the buffer and returns the number of events. One thread at a time may use the buffer. */
  public int poll(boolean block) {
    try {
      int count =
          EpollBridge.await(epollDescriptor, buffer, BATCH, block ? LONGEST_WAIT_MILLIS : 0);
      return Math.max(count, 0); // negative: interrupted by a signal
    } catch (IOException e) {
      throw new InternalError(e);
    }
  }

  /** Ends the wait in progress and every later one, with a descriptor that is always ready. */
  public void stopBlocking() throws IOException {
    watch(EpollBridge.createEventDescriptor(), OUT, /* added= */ false);
  }

  public int descriptorAt(int index) {
    return EpollBridge.descriptorAt(buffer, index);
  }

  public int eventsAt(int index) {
    return EpollBridge.eventsAt(buffer, index);
  }

  private int control(int operation, int descriptor, int events) {
    return EpollBridge.control(epollDescriptor, operation, descriptor, events);
  }
}
