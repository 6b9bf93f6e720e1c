package dev.runnext.internal.jdk;

import java.io.IOException;

/**
 * Makes the JDK's epoll binding public. The agent's jar holds it as {@code
 * sun.nio.ch.RunnextEpoll}, in the binding's own package. Method handles would do the same, but
 * linking them holds up the first socket wait by tens of milliseconds.
 */
public final class EpollBridge {
  private EpollBridge() {}

  public static int create() throws IOException {
    return EpollStub.create();
  }

  public static int createEventDescriptor() throws IOException {
    return new EventFdStub().efd();
  }

  public static long allocateEvents(int count) {
    return EpollStub.allocatePollArray(count);
  }

  public static int control(int epoll, int operation, int descriptor, int events) {
    return EpollStub.ctl(epoll, operation, descriptor, events);
  }

  public static int await(int epoll, long buffer, int capacity, int millis) throws IOException {
    return EpollStub.wait(epoll, buffer, capacity, millis);
  }

  public static int descriptorAt(long buffer, int index) {
    return EpollStub.getDescriptor(EpollStub.getEvent(buffer, index));
  }

  public static int eventsAt(long buffer, int index) {
    return EpollStub.getEvents(EpollStub.getEvent(buffer, index));
  }
}
