package dev.runnext;

import java.time.Duration;

/** A sending side that no cast turns back into its channel. */
record SendView<T>(Chan<T> chan) implements SendChan<T> {
  static Channel channelOf(SendChan<?> side) {
    return (side instanceof SendView<?> view ? view.chan : (Chan<?>) side).channel;
  }

  @Override
  public void send(T value) throws InterruptedException {
    chan.send(value);
  }

  @Override
  public boolean trySend(T value) {
    return chan.trySend(value);
  }

  @Override
  public boolean trySend(T value, Duration timeout) throws InterruptedException {
    return chan.trySend(value, timeout);
  }

  @Override
  public void close() {
    chan.close();
  }

  @Override
  public int size() {
    return chan.size();
  }

  @Override
  public int capacity() {
    return chan.capacity();
  }
}
