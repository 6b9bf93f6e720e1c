package dev.runnext;

import static dev.runnext.Background.parked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SelectTest {
  private final Chan<Integer> numbers = Chan.unbuffered();
  private final Chan<String> words = Chan.unbuffered();
  private final Select select = new Select();

  /** Scanning from a random start would favour the case that follows the idle ones. */
  @Test
  void readyCasesAreChosenUniformlyAndIndependently() throws Exception {
    words.close();
    for (int i = 0; i < 7; i++) {
      select.receive(i < 3 ? words : numbers);
    }
    Map<String, Integer> pairs = new HashMap<>();
    for (int i = 0; i < 90_000; i++) {
      pairs.merge(select.await() + " " + select.await(), 1, Integer::sum);
    }
    // The margin is eight standard deviations.
    assertThat(pairs.values()).hasSize(9).allMatch(count -> Math.abs(count - 10_000) < 750);
  }

  @Test
  void waitingSelectDoesExactlyOneOperation() throws Exception {
    ReceiveCase<Number> number = select.receive(numbers);
    SendCase<String> word = select.send(words.sendOnly(), "first");
    var round = parked(select::await);
    numbers.send(7);
    assertThat(words.tryReceive()).isNull();
    assertThat(round.result()).isSameAs(number);
    assertThat(number.value()).isEqualTo(7);

    word.setValue("second");
    round = parked(select::await);
    assertThat(words.receive()).isEqualTo("second");
    assertThat(numbers.trySend(8)).isFalse();
    assertThat(round.result()).isSameAs(word);
  }

  @Test
  void selectDoesNotMeetItself() throws Exception {
    select.receive(numbers);
    select.send(numbers, 1);
    assertThat(select.poll()).isNull();
    assertThat(select.poll(Duration.ofMillis(2))).isNull();
  }

  @Test
  void everyEndOfAWaitRemovesItsRecords() throws Exception {
    select.receive(numbers);
    select.send(words, "word");
    assertThatThrownBy(parked(select::await)::interrupt).isInstanceOf(InterruptedException.class);
    assertThat(select.poll(Duration.ofMillis(1))).isNull();
    var round = parked(select::await);
    words.close();
    assertThatThrownBy(round::result).isInstanceOf(ClosedChanException.class);
    assertThat(numbers.channel.receivers.toList()).isEmpty();
    assertThat(words.channel.senders.toList()).isEmpty();
  }

  @Test
  void closeChoosesAReceiveWithNoValue() throws Exception {
    ReceiveCase<Integer> number = select.receive(numbers);
    assertThatIllegalStateException().isThrownBy(number::value);
    var round = parked(select::await);
    numbers.close();
    assertThat(round.result()).isSameAs(number);
    assertThat(number.value()).isNull();
  }

  @Test
  void disabledCaseIsNeverChosen() throws Exception {
    numbers.close();
    Case closed = select.receive(numbers);
    closed.setEnabled(false);
    select.receive(Timer.after(Duration.ZERO)).setEnabled(false);
    assertThat(select.poll(Duration.ofMillis(2))).isNull();
    closed.setEnabled(true);
    assertThat(select.poll()).isSameAs(closed);
  }

  @Test
  void selectWithNoCasesWaitsForAnInterrupt() throws Exception {
    assertThat(select.poll()).isNull();
    assertThatThrownBy(parked(select::await)::interrupt).isInstanceOf(InterruptedException.class);
  }
}
