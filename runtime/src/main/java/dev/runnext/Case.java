package dev.runnext;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One alternative of a {@link Select}. Compare it with what the select returns, using {@code ==}.
 */
public abstract sealed class Case permits ReceiveCase, SendCase {
  final Channel channel;
  final long rank;
  private final WaitQueue queue;
  private boolean enabled = true;
  private @Nullable Waiter waiter;

  Case(Channel channel, WaitQueue queue) {
    this.channel = channel;
    this.queue = queue;
    this.rank = channel.rank();
  }

  /** Returns whether the select considers this case, as it does at first. */
  public final boolean isEnabled() {
    return enabled;
  }

  /** Turns the case on or off. Off, it is like a case on a nil channel in Go. */
  public final void setEnabled(boolean enabled) {
    this.enabled = enabled;
  }

  /** The caller holds the channel's lock. False means that the operation would wait. */
  abstract boolean mayProceed();

  /** Does the operation if that needs no waiting. */
  abstract boolean attempt();

  abstract @Nullable Object offer();

  /** Takes the outcome of a wait that this case won. */
  abstract void accept(Object outcome);

  /** The caller holds the channel's lock. */
  final void enqueue(AtomicReference<@Nullable Object> winner) {
    waiter = queue.add(new Waiter(offer(), winner));
  }

  /** Leaves the channel's queue, and returns the outcome if this case won. */
  final @Nullable Object withdraw() {
    Waiter record = waiter;
    if (record == null) {
      return null;
    }
    waiter = null;
    channel.withdraw(record, queue);
    return record.result;
  }
}
