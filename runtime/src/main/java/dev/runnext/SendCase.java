package dev.runnext;

/**
 * A case that sends. A closed channel is always ready, and makes the select throw when chosen.
 *
 * @param <T> the type of the values
 */
public final class SendCase<T> extends Case {
  private T value;

  SendCase(Channel channel, T value) {
    super(channel, channel.senders);
    this.value = Channel.checked(value);
  }

  /** Sets what this case sends, each time it is chosen from now on. */
  public void setValue(T value) {
    this.value = Channel.checked(value);
  }

  @Override
  boolean mayProceed() {
    return channel.maySend();
  }

  @Override
  boolean attempt() {
    return channel.send(value, 0);
  }

  @Override
  Object offer() {
    return value;
  }

  @Override
  void accept(Object outcome) {
    Channel.wasSent(outcome);
  }
}
