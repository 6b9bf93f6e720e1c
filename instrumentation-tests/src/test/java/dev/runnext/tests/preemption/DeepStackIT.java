package dev.runnext.tests.preemption;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

class DeepStackIT {
  @Test
  void endlessRecursionStillEndsInStackOverflowError() {
    int overflows = Jvm.agent("gomaxprocs=1").flags("-Xmx256m").call(() -> {
      AtomicInteger count = new AtomicInteger();
      joinAll(goMany(4, _ -> {
        try {
          descendSlowly();
        } catch (StackOverflowError e) {
          count.incrementAndGet();
        }
      }));
      return count.get();
    });
    assertThat(overflows).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmixed", "-Xint"})
  void aLoopAtTheEndOfTheStackNeverThrows(String mode) {
    List<Integer> counts = Jvm.agent("gomaxprocs=1").flags(mode).call(() -> {
      Hogs.start(1, Thread::yield);
      Diver diver = new Diver();
      go(diver::dive).join();
      return List.of(diver.loopsFinished, diver.loopsBroken);
    });
    assertThat(counts).containsExactly(Diver.LOOPS, 0);
  }

  private static void descendSlowly() {
    spinFor(Duration.ofNanos(2000));
    descendSlowly();
  }

  /** Runs a loop that calls nothing in each of the deepest frames, so only a check could throw. */
  private static final class Diver {
    static final int LOOPS = 100;

    int loopsFinished;
    int loopsBroken;
    volatile int steps;

    void dive() {
      try {
        dive();
      } catch (StackOverflowError e) {
        steps = 0;
      }
      if (loopsFinished + loopsBroken < LOOPS) {
        try {
          for (int i = 0; i < 500_000; i++) {
            steps = i;
          }
          loopsFinished++;
        } catch (StackOverflowError e) {
          loopsBroken++;
        }
      }
    }
  }
}
