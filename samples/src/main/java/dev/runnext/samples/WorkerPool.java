package dev.runnext.samples;

import dev.runnext.Chan;
import dev.runnext.Go;
import dev.runnext.WaitGroup;
import java.time.Duration;

/** A fixed number of workers take jobs from one channel and put their results on another. */
final class WorkerPool {
  private static final int WORKERS = 8;
  private static final int JOBS = 500_000;
  private static final int BUFFER = 64;

  private record Result(int start, int steps) {}

  private WorkerPool() {}

  static void run() throws Exception {
    System.out.printf("%d workers look for the longest Collatz chain up to %,d.%n", WORKERS, JOBS);
    Duration elapsed = Stopwatch.time(1, unused -> search());
    System.out.printf("That took %,d ms.%n", elapsed.toMillis());
  }

  private static void search() {
    Chan<Integer> jobs = Chan.buffered(BUFFER);
    Chan<Result> results = Chan.buffered(BUFFER);
    WaitGroup workers = new WaitGroup();
    for (int i = 0; i < WORKERS; i++) {
      workers.go(() -> {
        for (int start : jobs) {
          results.send(new Result(start, steps(start)));
        }
      });
    }
    Go.go(() -> {
      for (int start = 1; start <= JOBS; start++) {
        jobs.send(start);
      }
      jobs.close();
      workers.await();
      results.close();
    });
    Result longest = new Result(1, 0);
    for (Result result : results) {
      if (result.steps() > longest.steps()) {
        longest = result;
      }
    }
    System.out.printf("It starts at %,d and has %d steps.%n", longest.start(), longest.steps());
  }

  private static int steps(int start) {
    int steps = 0;
    for (long n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
      steps++;
    }
    return steps;
  }
}
