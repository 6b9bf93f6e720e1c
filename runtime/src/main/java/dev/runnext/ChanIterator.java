package dev.runnext;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Go's {@code range} over a channel. */
final class ChanIterator<T> implements Iterator<T> {
  private final ReceiveChan<T> source;
  private @Nullable T received;

  ChanIterator(ReceiveChan<T> source) {
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    return peek() != null;
  }

  @Override
  public T next() {
    T value = peek();
    if (value == null) {
      throw new NoSuchElementException("the channel is closed and drained");
    }
    received = null;
    return value;
  }

  private @Nullable T peek() {
    try {
      if (received == null) {
        received = source.receive();
      }
      return received;
    } catch (InterruptedException e) {
      // Ending the loop quietly would pass for a drained channel.
      Thread.currentThread().interrupt();
      CancellationException cancelled = new CancellationException("interrupted while receiving");
      cancelled.initCause(e);
      throw cancelled;
    }
  }
}
