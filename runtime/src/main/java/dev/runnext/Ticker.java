package dev.runnext;

import java.time.Duration;
import java.time.Instant;

/**
 * A channel that delivers a value every period: the time at which that tick was due. A slow
 * receiver finds one tick waiting, and the others are dropped. It is never closed. Once {@link
 * #stop} or {@link #reset} has returned, no tick of the earlier setting can be received. A ticker
 * that the program no longer refers to is collected, stopped or not.
 */
public final class Ticker extends ReceiveChan<Instant> {
  private final TimerChannel timer;

  private Ticker(TimerChannel timer) {
    super(timer);
    this.timer = timer;
  }

  /**
   * Starts a ticker, whose first tick is one period away.
   *
   * @throws IllegalArgumentException if the period is not positive
   */
  public static Ticker every(Duration period) {
    Ticker ticker = new Ticker(new TimerChannel());
    ticker.reset(period);
    return ticker;
  }

  /**
   * Starts the ticker again, with its next tick one new period away.
   *
   * @throws IllegalArgumentException if the period is not positive
   */
  public void reset(Duration period) {
    long nanos = Parking.nanos(period);
    if (nanos == 0) {
      throw new IllegalArgumentException("a ticker's period must be positive, not " + period);
    }
    timer.start(nanos, nanos);
  }

  /** Stops the ticks. Receivers go on waiting, for a later {@link #reset}. */
  public void stop() {
    timer.stop();
  }
}
