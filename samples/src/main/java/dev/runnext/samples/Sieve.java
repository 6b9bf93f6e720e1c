package dev.runnext.samples;

import dev.runnext.Chan;
import dev.runnext.Go;
import dev.runnext.ReceiveChan;
import java.time.Duration;

/** A chain of goroutines on unbuffered channels, each of which drops the multiples of one prime. */
final class Sieve {
  private static final int LIMIT = 20_000;

  private Sieve() {}

  static void run() throws Exception {
    System.out.printf("A goroutine for each prime sieves the numbers below %,d.%n", LIMIT);
    Duration elapsed = Stopwatch.time(1, unused -> sieve());
    System.out.printf("That took %,d ms.%n", elapsed.toMillis());
  }

  private static void sieve() throws InterruptedException {
    ReceiveChan<Integer> survivors = candidates();
    int count = 0;
    int largest = 0;
    for (Integer prime = survivors.receive(); prime != null; prime = survivors.receive()) {
      count++;
      largest = prime;
      survivors = withoutMultiples(prime, survivors);
    }
    System.out.printf("There are %,d primes, and the largest is %,d.%n", count, largest);
  }

  private static ReceiveChan<Integer> candidates() {
    Chan<Integer> out = Chan.unbuffered();
    Go.go(() -> {
      try (out) {
        for (int number = 2; number < LIMIT; number++) {
          out.send(number);
        }
      }
    });
    return out;
  }

  private static ReceiveChan<Integer> withoutMultiples(int prime, ReceiveChan<Integer> in) {
    Chan<Integer> out = Chan.unbuffered();
    Go.go(() -> {
      try (out) {
        for (Integer number : in) {
          if (number % prime != 0) {
            out.send(number);
          }
        }
      }
    });
    return out;
  }
}
