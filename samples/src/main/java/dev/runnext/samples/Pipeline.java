package dev.runnext.samples;

import dev.runnext.Chan;
import dev.runnext.Go;
import dev.runnext.ReceiveCase;
import dev.runnext.ReceiveChan;
import dev.runnext.Select;
import dev.runnext.Ticker;
import java.time.Duration;

/** Three stages joined by channels. Each closes its output, which ends the next. */
final class Pipeline {
  private static final long NUMBERS = 2_000_000;
  private static final int BUFFER = 64;

  private Pipeline() {}

  static void run() throws Exception {
    System.out.printf("A pipeline counts to %,d, squares each number and adds them up.%n", NUMBERS);
    Duration elapsed = Stopwatch.time(1, unused -> sum(square(count())));
    System.out.printf("That took %,d ms.%n", elapsed.toMillis());
  }

  private static ReceiveChan<Long> count() {
    Chan<Long> out = Chan.buffered(BUFFER);
    Go.go(() -> {
      try (out) {
        for (long number = 1; number <= NUMBERS; number++) {
          out.send(number);
        }
      }
    });
    return out;
  }

  private static ReceiveChan<Long> square(ReceiveChan<Long> in) {
    Chan<Long> out = Chan.buffered(BUFFER);
    Go.go(() -> {
      try (out) {
        for (long number : in) {
          out.send(number * number);
        }
      }
    });
    return out;
  }

  private static void sum(ReceiveChan<Long> in) throws InterruptedException {
    Select select = new Select();
    ReceiveCase<Long> next = select.receive(in);
    select.receive(Ticker.every(Duration.ofMillis(100)));
    long sum = 0;
    while (true) {
      if (select.await() != next) {
        System.out.printf("  so far: %,d%n", sum);
        continue;
      }
      Long square = next.value();
      if (square == null) {
        System.out.printf("The sum is %,d.%n", sum);
        return;
      }
      sum += square;
    }
  }
}
