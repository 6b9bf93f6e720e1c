package dev.runnext;

import static dev.runnext.Background.parked;
import static dev.runnext.Background.parkedIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class ChanTest {
  private final Chan<Integer> chan = Chan.unbuffered();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void waitingSendersFollowTheBufferInTheOrderTheyCame(int capacity) throws Exception {
    Chan<Integer> buffered = Chan.buffered(capacity);
    for (int i = 0; i < 6; i++) {
      int value = i;
      if (!buffered.trySend(value)) {
        parkedIn(() -> buffered.send(value));
      }
    }
    assertThat(buffered.size()).isEqualTo(capacity).isEqualTo(buffered.capacity());
    for (int i = 0; i < 6; i++) {
      assertThat(buffered.tryReceive()).isEqualTo(i);
    }
  }

  @Test
  void valuesGoStraightToTheOldestWaitingReceivers() throws Exception {
    Chan<Integer> buffered = Chan.buffered(4);
    var first = parked(buffered::receive);
    var leaver = parked(buffered::receive);
    var last = parked(buffered::receive);
    assertThatThrownBy(leaver::interrupt).isInstanceOf(InterruptedException.class);
    buffered.send(1);
    buffered.send(2);
    assertThat(buffered.tryReceive()).isNull();
    assertThat(List.of(first.result(), last.result())).containsExactly(1, 2);
  }

  @Test
  void closingWakesEveryReceiver() throws Exception {
    var receivers = List.of(parked(chan::receive), parked(chan::receive));
    chan.close();
    for (var receiver : receivers) {
      assertThat(receiver.result()).isNull();
    }
  }

  @Test
  void closingFailsWaitingSendersAndKeepsTheBuffer() throws Exception {
    Chan<Integer> buffered = Chan.buffered(1);
    buffered.send(1);
    var senders = List.of(parkedIn(() -> buffered.send(2)), parkedIn(() -> buffered.send(3)));
    buffered.close();
    for (var sender : senders) {
      assertThatThrownBy(sender::result).isInstanceOf(ClosedChanException.class);
    }
    assertThat(buffered.isDrained()).isFalse();
    assertThat(buffered.receive()).isEqualTo(1);
    assertThat(buffered.receive()).isNull();
    assertThat(buffered.isDrained()).isTrue();
  }

  @Test
  void closedChannelRefusesSendsAndASecondClose() {
    chan.close();
    assertThatThrownBy(() -> chan.send(1)).isInstanceOf(ClosedChanException.class);
    assertThatThrownBy(() -> chan.trySend(1)).isInstanceOf(ClosedChanException.class);
    assertThatThrownBy(chan::close).isInstanceOf(ClosedChanException.class);
  }

  @Test
  void operationsThatGaveUpLeaveNothingBehind() throws Exception {
    assertThat(chan.trySend(1, Duration.ofMillis(1))).isFalse();
    assertThat(chan.trySend(2, Duration.ofDays(-1))).isFalse();
    var sender = parkedIn(() -> chan.send(3));
    assertThatThrownBy(sender::interrupt).isInstanceOf(InterruptedException.class);
    assertThat(chan.tryReceive(Duration.ofMillis(1))).isNull();
    assertThat(chan.trySend(4)).isFalse();
    assertThat(chan.isDrained()).isFalse();
  }

  @Test
  void longestTimeOutDoesNotOverflow() throws Exception {
    var forever = parked(() -> chan.tryReceive(ChronoUnit.FOREVER.getDuration()));
    var almost = parked(() -> chan.tryReceive(Duration.ofNanos(Long.MAX_VALUE - 1)));
    chan.send(1);
    chan.send(2);
    assertThat(List.of(forever.result(), almost.result())).containsExactly(1, 2);
  }

  @Test
  void pendingInterruptStopsEvenAnOperationThatIsReady() throws Exception {
    Chan<Integer> buffered = Chan.buffered(2);
    buffered.send(1);
    Thread.currentThread().interrupt();
    assertThatThrownBy(buffered::receive).isInstanceOf(InterruptedException.class);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> buffered.send(2)).isInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isFalse();
    assertThat(buffered.size()).isOne();
  }

  @Test
  void loopEndsWhenTheChannelIsDrained() {
    SendChan<Integer> in = chan.sendOnly();
    Go.go(() -> {
      try (in) {
        in.send(1);
        in.send(2);
      }
    });
    List<Integer> seen = new ArrayList<>();
    Iterator<Integer> values = chan.receiveOnly().iterator();
    while (values.hasNext() && values.hasNext()) {
      seen.add(values.next());
    }
    assertThat(seen).containsExactly(1, 2);
    assertThatThrownBy(values::next).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void interruptedLoopThrowsAndKeepsTheInterrupt() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(chan.iterator()::hasNext).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void viewsCannotBeCastToTheOtherSide() {
    assertThat((Object) chan.sendOnly()).isNotInstanceOf(ReceiveChan.class);
    assertThat((Object) chan.receiveOnly()).isNotInstanceOf(SendChan.class);
  }

  @Test
  void nullAndNegativeCapacityAreRefused() {
    assertThatNullPointerException().isThrownBy(() -> Chan.buffered(1).trySend(null));
    assertThatIllegalArgumentException().isThrownBy(() -> Chan.buffered(-1));
  }

  @Test
  void operationsThatDoNotWaitAllocateNothing() throws Exception {
    Chan<String> buffered = Chan.buffered(2);
    Select select = new Select();
    select.receive(buffered);
    select.receive(chan);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int rounds = 100_000;
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < rounds; i++) {
      buffered.send("plain");
      buffered.receive();
      buffered.send("selected");
      select.await();
      select.poll();
    }
    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / rounds).isLessThan(8);
  }
}
