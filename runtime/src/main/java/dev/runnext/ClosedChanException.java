package dev.runnext;

/** Thrown by a send on a closed channel, and by closing a channel twice. */
public final class ClosedChanException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  ClosedChanException(String message) {
    super(message);
  }

  static ClosedChanException onSend() {
    return new ClosedChanException("cannot send: the channel is closed");
  }
}
