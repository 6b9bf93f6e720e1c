package dev.runnext;

import org.jspecify.annotations.Nullable;

/**
 * A case that receives. A closed and drained channel is always ready.
 *
 * @param <T> the type of the values
 */
public final class ReceiveCase<T> extends Case {
  private @Nullable Object outcome;

  ReceiveCase(Channel channel) {
    super(channel, channel.receivers);
  }

  /**
   * Returns what this case received when it was last chosen: a value, or null if the channel was
   * closed and drained.
   *
   * @throws IllegalStateException if this case has never been chosen
   */
  public @Nullable T value() {
    if (outcome == null) {
      throw new IllegalStateException("the select has not chosen this case");
    }
    return Channel.<T>valueOf(outcome);
  }

  @Override
  boolean mayProceed() {
    return channel.mayReceive();
  }

  @Override
  boolean attempt() {
    Object received = channel.receive(0);
    if (received != null) {
      accept(received);
    }
    return received != null;
  }

  @Override
  @Nullable Object offer() {
    return null;
  }

  @Override
  void accept(Object received) {
    outcome = received;
  }
}
