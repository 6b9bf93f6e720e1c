package dev.runnext;

import java.time.Duration;
import java.time.Instant;

/**
 * A channel that delivers one value after a delay: the time at which it was due. It is never
 * closed. Once {@link #stop} or {@link #reset} has returned, no value of the earlier setting can be
 * received. A timer that the program no longer refers to is collected, stopped or not.
 */
public final class Timer extends ReceiveChan<Instant> {
  private final TimerChannel timer;

  private Timer(TimerChannel timer) {
    super(timer);
    this.timer = timer;
  }

  /** Starts a timer. With a delay of zero or less it is due at once. */
  public static Timer after(Duration delay) {
    Timer timer = new Timer(new TimerChannel());
    timer.reset(delay);
    return timer;
  }

  /**
   * Starts the timer again, whether it is running, stopped or spent.
   *
   * @return true if its previous value had been neither received nor stopped
   */
  public boolean reset(Duration delay) {
    return timer.start(Parking.nanos(delay), Parking.NEVER);
  }

  /**
   * Stops the timer. Receivers go on waiting, for a later {@link #reset}.
   *
   * @return true if this call kept the value from being received
   */
  public boolean stop() {
    return timer.stop();
  }
}
