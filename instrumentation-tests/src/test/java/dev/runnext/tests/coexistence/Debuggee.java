package dev.runnext.tests.coexistence;

import java.util.concurrent.locks.LockSupport;

/** What {@link DebuggerIT} steps through, while another thread ticks. */
final class Debuggee {
  private static volatile int ticks;

  private Debuggee() {}

  static int run() {
    Thread.ofPlatform()
        .start(() -> {
          while (true) {
            LockSupport.parkNanos(1_000_000);
            ticks++;
          }
        });
    return sum(3);
  }

  private static int sum(int count) {
    int total = 0;
    for (int i = 0; i < count; i++) {
      total += nameLength();
      LockSupport.parkNanos(1_000_000);
    }
    return total;
  }

  private static int nameLength() {
    return Thread.currentThread().getName().length();
  }
}
