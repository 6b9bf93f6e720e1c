package dev.runnext.tests.api;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Chan;
import dev.runnext.Go;
import dev.runnext.Ticker;
import dev.runnext.WaitGroup;
import dev.runnext.tests.harness.Jvm;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelsIT {
  @ParameterizedTest
  @ValueSource(
      strings = {"gomaxprocs=1", "gomaxprocs=4", "gomaxprocs=2,adopt=true", "enabled=false"})
  void closeInterruptsAndTimeOutsLoseAndDuplicateNothing(String options) {
    Jvm.agent(options)
        .finish(() -> {
          for (int round = 0; round < 30; round++) {
            Traffic.run(round % 3);
          }
        });
  }

  /** With no interrupt or time-out to rescue it, one lost wake-up stops the ring. */
  @Test
  void everyHandOffWakesItsPartner() {
    int laps = 20_000;
    int members = 8;
    long hops =
        Jvm.agent("gomaxprocs=4")
            .call(() -> {
              AtomicLong count = new AtomicLong();
              List<Chan<Integer>> links = new ArrayList<>();
              for (int i = 0; i < members; i++) {
                links.add(Chan.buffered(i % 2));
              }
              WaitGroup ring = new WaitGroup();
              for (int i = 0; i < members; i++) {
                Chan<Integer> in = links.get(i);
                Chan<Integer> out = links.get((i + 1) % members);
                ring.go(() -> relay(in, out, laps, count));
              }
              ring.await();
              return count.get();
            });
    assertThat(hops).isEqualTo((long) laps * members);
  }

  @Test
  void wokenReceiverRunsBeforeGoroutinesThatWereQueuedEarlier() {
    String first =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              // The first rounds load classes, which can use up the sender's slice.
              List<String> winners = new ArrayList<>();
              for (int round = 0; round < 100; round++) {
                winners.add(onGoroutine(ChannelsIT::firstToRunAfterAHandOff));
              }
              return winners.stream().sorted().toList().get(winners.size() / 2);
            });
    assertThat(first).isEqualTo("receiver");
  }

  @Test
  void timerHeapDoesNotKeepATickerThatWasWaitedFor() {
    boolean collected =
        Jvm.agent("gomaxprocs=2")
            .call(() -> {
              WeakReference<Ticker> ticker = onGoroutine(ChannelsIT::abandonedTicker);
              System.gc();
              return ticker.refersTo(null);
            });
    assertThat(collected).isTrue();
  }

  /** Members with a buffered output start with a token, so several are in flight. */
  private static void relay(Chan<Integer> in, Chan<Integer> out, int laps, AtomicLong count)
      throws InterruptedException {
    for (int lap = 0; lap < laps; lap++) {
      if (out.capacity() > 0) {
        out.send(lap);
        assertThat(in.receive()).isEqualTo(lap);
      } else {
        out.send(in.receive());
      }
      count.incrementAndGet();
    }
  }

  private static String firstToRunAfterAHandOff() throws Exception {
    Chan<String> handOff = Chan.unbuffered();
    Chan<String> order = Chan.buffered(2);
    awaitParked(Go.go(() -> order.send(handOff.receive())));
    Go.go(() -> order.send("bystander"));
    handOff.send("receiver");
    return order.receive();
  }

  private static WeakReference<Ticker> abandonedTicker() throws InterruptedException {
    Ticker ticker = Ticker.every(Duration.ofMillis(1));
    ticker.receive();
    ticker.receive();
    return new WeakReference<>(ticker);
  }
}
