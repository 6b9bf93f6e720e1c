package dev.runnext;

import java.time.Duration;

/**
 * A channel with Go's semantics, for any kind of thread. Values arrive in the order they were sent,
 * and waiting senders and receivers are served in the order they came. What a thread did before it
 * sent a value, or closed the channel, is visible to the thread that receives the result.
 *
 * {@snippet :
 * Chan<Integer> squares = Chan.unbuffered();
 * Go.go(() -> {
 *   try (squares) {
 *     for (int i = 0; i < 10; i++) {
 *       squares.send(i * i);
 *     }
 *   }
 * });
 * for (int square : squares) {
 *   System.out.println(square);
 * }
 * }
 *
 * @param <T> the type of the values, which are never null
 */
public final class Chan<T> extends ReceiveChan<T> implements SendChan<T> {
  private Chan(int capacity) {
    super(new Channel(capacity));
  }

  /** Makes a channel on which each send waits for a receiver. */
  public static <T> Chan<T> unbuffered() {
    return new Chan<>(0);
  }

  /**
   * Makes a channel that holds up to {@code capacity} values. Zero makes it unbuffered.
   *
   * @throws IllegalArgumentException if the capacity is negative
   */
  public static <T> Chan<T> buffered(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException("a channel's capacity cannot be negative: " + capacity);
    }
    return new Chan<>(capacity);
  }

  @Override
  public void send(T value) throws InterruptedException {
    sendWithin(value, Parking.NEVER);
  }

  @Override
  public boolean trySend(T value) {
    return channel.send(value, 0);
  }

  @Override
  public boolean trySend(T value, Duration timeout) throws InterruptedException {
    return sendWithin(value, Parking.nanos(timeout));
  }

  @Override
  public void close() {
    channel.close();
  }

  /** Returns a view that can send and close, but not receive. */
  public SendChan<T> sendOnly() {
    return new SendView<>(this);
  }

  /** Returns a view that can only receive. */
  public ReceiveChan<T> receiveOnly() {
    return new ReceiveChan<>(channel);
  }

  private boolean sendWithin(T value, long nanos) throws InterruptedException {
    Parking.throwIfInterrupted();
    boolean sent = channel.send(value, nanos);
    if (!sent) {
      Parking.throwIfInterrupted();
    }
    return sent;
  }
}
