package dev.runnext.internal.jdk;

import java.io.IOException;

/**
 * Stands for {@code sun.nio.ch.EPoll}, which javac lets no other module see. The agent's jar leaves
 * this class out, and has that one's name in its place.
 */
final class EpollStub {
  private EpollStub() {}

  static native int create() throws IOException;

  static native long allocatePollArray(int count);

  static native int ctl(int epoll, int operation, int descriptor, int events);

  static native int wait(int epoll, long buffer, int capacity, int millis) throws IOException;

  static native long getEvent(long buffer, int index);

  static native int getDescriptor(long event);

  static native int getEvents(long event);
}
