package dev.runnext.samples;

import dev.runnext.Chan;
import dev.runnext.Go;
import java.time.Duration;

/** The classic leak: a caller gives up, and its helper waits for ever to hand over the answer. */
final class Leak {
  private static final Duration LENGTH = Duration.ofSeconds(15);
  private static final Duration PATIENCE = Duration.ofMillis(10);

  private Leak() {}

  static void run() throws Exception {
    System.out.printf(
        "Process %d leaks a goroutine with each slow lookup, for %d s.%n",
        ProcessHandle.current().pid(), LENGTH.toSeconds());
    long end = System.nanoTime() + LENGTH.toNanos();
    int timedOut = 0;
    for (int key = 0; System.nanoTime() < end; key++) {
      timedOut += isFoundInTime(key) ? 0 : 1;
    }
    System.out.printf("%d lookups timed out.%n", timedOut);
  }

  private static boolean isFoundInTime(int key) throws InterruptedException {
    Chan<String> answer = Chan.unbuffered();
    Go.go(() -> answer.send(lookUp(key)));
    return answer.tryReceive(PATIENCE) != null;
  }

  private static String lookUp(int key) throws InterruptedException {
    Thread.sleep(key % 10 == 0 ? 50 : 1);
    return "value " + key;
  }
}
