package dev.runnext;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Go's {@code select}: does exactly one of several channel operations, chosen uniformly among those
 * that are ready. Add the cases once and use the select as often as needed; a round that does not
 * wait allocates nothing. The caller branches on the result, so a branch can return, break, assign
 * to a local variable or throw.
 *
 * {@snippet :
 * Select select = new Select();
 * ReceiveCase<Job> job = select.receive(jobs);
 * ReceiveCase<Instant> tick = select.receive(Ticker.every(Duration.ofSeconds(1)));
 * while (true) {
 *   Case ready = select.await();
 *   if (ready == tick) {
 *     flush();
 *   } else if (job.value() == null) {
 *     return;
 *   } else {
 *     handle(job.value());
 *   }
 * }
 * }
 *
 * <p>A select and its cases are for one thread at a time. A round that throws or times out has sent
 * and received nothing.
 */
public final class Select {
  private final Cases cases = new Cases();

  /** Makes a select with no cases. Like that, it waits until it is interrupted or times out. */
  public Select() {}

  /** Adds a case that receives from a channel, timer or ticker. */
  public <T> ReceiveCase<T> receive(ReceiveChan<? extends T> source) {
    return cases.add(new ReceiveCase<>(source.channel));
  }

  /** Adds a case that sends a value, which {@link SendCase#setValue} can change between rounds. */
  public <T> SendCase<T> send(SendChan<? super T> target, T value) {
    return cases.add(new SendCase<>(SendView.channelOf(target), value));
  }

  /**
   * Waits until a case can proceed, does its operation and returns it.
   *
   * @throws ClosedChanException if the chosen case sends on a closed channel
   * @throws InterruptedException if the thread is interrupted on entry or while it waits
   */
  public Case await() throws InterruptedException {
    return Objects.requireNonNull(chooseWithin(Parking.NEVER));
  }

  /**
   * Like {@link #await()}, with a time-out.
   *
   * @return the chosen case, or null if the time ran out
   */
  public @Nullable Case poll(Duration timeout) throws InterruptedException {
    return chooseWithin(Parking.nanos(timeout));
  }

  /**
   * Like {@link #await()}, with Go's {@code default}.
   *
   * @return the chosen case, or null if at one instant none was ready
   */
  public @Nullable Case poll() {
    return cases.choose(0);
  }

  private @Nullable Case chooseWithin(long nanos) throws InterruptedException {
    Parking.throwIfInterrupted();
    Case chosen = cases.choose(nanos);
    if (chosen == null) {
      Parking.throwIfInterrupted();
    }
    return chosen;
  }
}
