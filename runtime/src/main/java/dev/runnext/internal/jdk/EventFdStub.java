package dev.runnext.internal.jdk;

import java.io.IOException;

/** Stands for {@code sun.nio.ch.EventFD}, in the way of {@link EpollStub}. */
final class EventFdStub {
  EventFdStub() throws IOException {}

  native int efd();
}
