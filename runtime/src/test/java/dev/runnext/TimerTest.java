package dev.runnext;

import static dev.runnext.Background.parked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class TimerTest {
  private static final Duration SOON = Duration.ofMillis(5);
  private static final Duration LATE = Duration.ofHours(1);

  @Test
  void timerFiresOnceAndNotEarly() throws Exception {
    long start = System.nanoTime();
    Timer timer = Timer.after(SOON);
    assertThat(timer.receive()).isNotNull();
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(SOON.toNanos());
    assertThat(timer.tryReceive(SOON.multipliedBy(2))).isNull();
    assertThat(timer.stop()).isFalse();
  }

  @Test
  void valueIsTheTimeAtWhichItWasDue() throws Exception {
    Timer timer = Timer.after(Duration.ZERO);
    Thread.sleep(200);
    Instant asked = Instant.now();
    assertThat(timer.tryReceive()).isBefore(asked);
  }

  @Test
  void stopAndResetTakeBackAValueThatWasDue() {
    Timer timer = Timer.after(Duration.ZERO);
    timer.channel.fireIfDue(); // as a receiver does just before it takes the value
    assertThat(timer.size() + timer.capacity()).isZero();
    assertThat(timer.stop()).isTrue();
    assertThat(timer.tryReceive()).isNull();
    assertThat(timer.reset(Duration.ZERO)).isFalse();
    timer.channel.fireIfDue();
    assertThat(timer.reset(ChronoUnit.FOREVER.getDuration())).isTrue();
    assertThat(timer.tryReceive()).isNull();
    assertThat(timer.stop()).isTrue();
  }

  @Test
  void resetReachesWaitingReceiversInOrder() throws Exception {
    Timer timer = Timer.after(LATE);
    Select select = new Select();
    Case fired = select.receive(timer);
    var first = parked(timer::receive);
    var second = parked(select::await);
    timer.reset(SOON);
    assertThat(first.result()).isNotNull();
    assertThat(second.task()).isNotDone();
    timer.reset(SOON);
    assertThat(second.result()).isSameAs(fired);
  }

  @Test
  void selectWakesForItsEarliestTimer() throws Exception {
    Select select = new Select();
    select.receive(Timer.after(LATE));
    Case soon = select.receive(Ticker.every(SOON));
    select.receive(Timer.after(LATE));
    assertThat(List.of(select.await(), select.poll(LATE))).containsOnly(soon);
  }

  @Test
  void slowReceiverFindsOneOldTickAndTheRestAreDropped() throws Exception {
    Ticker ticker = Ticker.every(SOON);
    Thread.sleep(SOON.multipliedBy(20));
    Instant old = ticker.receive();
    assertThat(Duration.between(old, ticker.receive())).isGreaterThan(SOON.multipliedBy(2));
  }

  @Test
  void tickerHasNoStaleTickAfterStopOrReset() throws Exception {
    Ticker ticker = Ticker.every(Duration.ofNanos(1));
    assertThat(ticker.receive()).isNotNull();
    ticker.channel.fireIfDue();
    ticker.reset(LATE);
    assertThat(ticker.tryReceive()).isNull();
    ticker.reset(Duration.ofNanos(1));
    ticker.stop();
    assertThat(ticker.tryReceive(SOON)).isNull();
  }

  @Test
  void runningTickerThatNobodyRefersToIsCollected() throws Exception {
    Ticker ticker = Ticker.every(SOON);
    ticker.receive();
    WeakReference<Channel> state = new WeakReference<>(ticker.channel);
    ticker = null;
    System.gc();
    assertThat(state.get()).isNull();
  }

  @Test
  void tickerNeedsAPositivePeriod() {
    assertThatIllegalArgumentException().isThrownBy(() -> Ticker.every(Duration.ZERO));
  }
}
