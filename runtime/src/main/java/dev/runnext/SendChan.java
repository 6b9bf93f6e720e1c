package dev.runnext;

import java.time.Duration;

/**
 * The sending side of a channel: Go's {@code chan<- T}. Values are never null.
 *
 * <p>A send that throws or times out has delivered nothing. If a receiver and an interrupt arrive
 * together, the send succeeds and the interrupt status stays set.
 *
 * @param <T> the type of the values
 */
public sealed interface SendChan<T> extends AutoCloseable permits Chan, SendView {
  /**
   * Waits until a receiver or the buffer has taken the value.
   *
   * @throws ClosedChanException if the channel is closed, before or during the wait
   * @throws InterruptedException if the thread is interrupted on entry or while it waits
   */
  void send(T value) throws InterruptedException;

  /**
   * Sends the value if that needs no waiting, and returns whether it did.
   *
   * @throws ClosedChanException if the channel is closed
   */
  boolean trySend(T value);

  /**
   * Waits a limited time to send the value, and returns whether it did.
   *
   * @throws ClosedChanException if the channel is closed, before or during the wait
   * @throws InterruptedException if the thread is interrupted on entry or while it waits
   */
  boolean trySend(T value, Duration timeout) throws InterruptedException;

  /**
   * Ends the stream of values. Those in the buffer can still be received. Waiting receivers get
   * null, and waiting senders throw.
   *
   * @throws ClosedChanException if the channel is closed already
   */
  @Override
  void close();

  /** Returns the number of values in the buffer. */
  int size();

  /** Returns the length of the buffer, which is zero for an unbuffered channel. */
  int capacity();
}
