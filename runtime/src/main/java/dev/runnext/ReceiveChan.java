package dev.runnext;

import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The receiving side of a channel: Go's {@code <-chan T}.
 *
 * <p>A receive that throws or times out has taken no value. If a value and an interrupt arrive
 * together, the value is returned and the interrupt status stays set.
 *
 * @param <T> the type of the values
 */
public sealed class ReceiveChan<T> implements Iterable<T> permits Chan, Timer, Ticker {
  final Channel channel;

  ReceiveChan(Channel channel) {
    this.channel = channel;
  }

  /**
   * Waits for the next value.
   *
   * @return the value, or null once the channel is closed and drained
   * @throws InterruptedException if the thread is interrupted on entry or while it waits
   */
  public final @Nullable T receive() throws InterruptedException {
    return receiveWithin(Parking.NEVER);
  }

  /**
   * Takes the next value if that needs no waiting.
   *
   * @return the value, or null if there is none; {@link #isDrained} tells whether one may follow
   */
  public final @Nullable T tryReceive() {
    return Channel.<T>valueOf(channel.receive(0));
  }

  /**
   * Waits a limited time for the next value.
   *
   * @return the value, or null if there is none; {@link #isDrained} tells whether one may follow
   * @throws InterruptedException if the thread is interrupted on entry or while it waits
   */
  public final @Nullable T tryReceive(Duration timeout) throws InterruptedException {
    return receiveWithin(Parking.nanos(timeout));
  }

  /** Returns whether the channel is closed and its buffer empty. Once true, it stays true. */
  public final boolean isDrained() {
    return channel.isClosed() && channel.size() == 0;
  }

  /** Returns the number of values in the buffer. */
  public final int size() {
    return channel.size();
  }

  /** Returns the length of the buffer, which is zero for an unbuffered channel. */
  public final int capacity() {
    return channel.capacity();
  }

  /**
   * Returns an iterator that receives until the channel is closed and drained. Its {@code hasNext}
   * waits for a value and takes it. If interrupted, it throws {@link CancellationException} and
   * leaves the interrupt status set.
   */
  @Override
  public final Iterator<T> iterator() {
    return new ChanIterator<>(this);
  }

  private @Nullable T receiveWithin(long nanos) throws InterruptedException {
    Parking.throwIfInterrupted();
    Object outcome = channel.receive(nanos);
    if (outcome == null) {
      Parking.throwIfInterrupted();
    }
    return Channel.<T>valueOf(outcome);
  }
}
