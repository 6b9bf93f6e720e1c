package dev.runnext.samples;

import dev.runnext.samples.support.Libc;
import java.time.Duration;

/** A native call blocks its OS thread, so the calls queue up unless another thread takes over. */
final class NativeBlockers {
  private static final int THREADS = 200;
  private static final int MILLIS = 100;

  private NativeBlockers() {}

  static void run() throws Exception {
    System.out.printf("%d virtual threads each block %d ms in C's usleep.%n", THREADS, MILLIS);
    // Linking the function is slow, and no part of what this sample shows.
    Libc.sleep(0);
    Duration elapsed = Stopwatch.time(THREADS, unused -> Libc.sleep(MILLIS));
    System.out.printf("All had returned after %,d ms.%n", elapsed.toMillis());
  }
}
