package dev.runnext.samples;

import dev.runnext.samples.support.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutionException;

/** Times a group of virtual threads from the first start to the last end. */
final class Stopwatch {
  private Stopwatch() {}

  static Duration time(int threads, Threads.Body body)
      throws InterruptedException, ExecutionException {
    long start = System.nanoTime();
    Threads.startVirtual(threads, body).join();
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
