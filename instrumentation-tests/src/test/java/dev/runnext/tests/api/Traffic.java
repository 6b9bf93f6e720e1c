package dev.runnext.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Chan;
import dev.runnext.ClosedChanException;
import dev.runnext.Go;
import dev.runnext.ReceiveCase;
import dev.runnext.Select;
import dev.runnext.Ticker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * Senders and receivers of both kinds of thread use every form of operation on two channels, while
 * they are interrupted at random and until the channels close under them.
 */
final class Traffic {
  private static final int PAIRS = 4;
  private static final int MOST_PER_SENDER = 50_000;
  private static final int TRANSFERS_BEFORE_CLOSING = 1000;

  private final List<Chan<Integer>> chans;

  /** For each value: its successful sends minus its receipts. */
  private final AtomicIntegerArray balance = new AtomicIntegerArray(PAIRS * MOST_PER_SENDER);

  private final LongAdder transfers = new LongAdder();

  private Traffic(int capacity) {
    chans = List.of(Chan.unbuffered(), Chan.buffered(capacity));
  }

  /** Throws unless every value that was reported as sent, and no other, was received once. */
  static void run(int capacity) throws InterruptedException {
    new Traffic(capacity).run();
  }

  private void run() throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < PAIRS; i++) {
      int first = i * MOST_PER_SENDER;
      Thread.Builder kind = i == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
      threads.add(kind.start(() -> sendFrom(first)));
      threads.add(kind.start(this::receiveAll));
    }
    Ticker pace = Ticker.every(Duration.ofNanos(50_000));
    while (transfers.sum() < TRANSFERS_BEFORE_CLOSING) {
      threads.get(random(threads.size())).interrupt();
      pace.receive();
      Go.gosched();
    }
    chans.forEach(Chan::close);
    for (Thread thread : threads) {
      thread.join();
    }
    for (int value = 0; value < balance.length(); value++) {
      if (balance.get(value) != 0) {
        assertThat(balance.get(value)).as("sends minus receipts of %d", value).isZero();
      }
    }
  }

  private void sendFrom(int first) {
    int value = first;
    while (value < first + MOST_PER_SENDER) {
      try {
        if (send(value)) {
          balance.incrementAndGet(value++);
        }
      } catch (InterruptedException e) {
        // Nothing was sent, so the same value goes again.
      } catch (ClosedChanException e) {
        return;
      }
    }
  }

  private boolean send(int value) throws InterruptedException {
    Chan<Integer> chan = chans.get(random(2));
    Select select = new Select();
    chans.forEach(each -> select.send(each, value));
    return switch (random(5)) {
      case 0 -> chan.trySend(value);
      case 1 -> chan.trySend(value, briefly());
      case 2 -> select.poll(briefly()) != null;
      case 3 -> select.await() != null;
      default -> {
        chan.send(value);
        yield true;
      }
    };
  }

  private void receiveAll() {
    Select select = new Select();
    chans.forEach(select::receive);
    while (!chans.stream().allMatch(Chan::isDrained)) {
      try {
        if (receive(select) instanceof Integer value) {
          balance.decrementAndGet(value);
          transfers.increment();
        }
      } catch (InterruptedException e) {
        // Nothing was received.
      }
    }
  }

  private Object receive(Select select) throws InterruptedException {
    Chan<Integer> chan = chans.get(random(2));
    return switch (random(5)) {
      case 0 -> chan.tryReceive();
      case 1 -> chan.tryReceive(briefly());
      case 2 -> select.poll(briefly()) instanceof ReceiveCase<?> ready ? ready.value() : null;
      case 3 -> ((ReceiveCase<?>) select.await()).value();
      default -> chan.receive();
    };
  }

  private static Duration briefly() {
    return Duration.ofNanos(random(20_000));
  }

  private static int random(int bound) {
    return ThreadLocalRandom.current().nextInt(bound);
  }
}
