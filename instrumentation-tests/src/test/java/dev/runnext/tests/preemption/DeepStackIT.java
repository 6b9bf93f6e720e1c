package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeepStackIT {
  @Test
  void endlessRecursionStillEndsInStackOverflowError() {
    int overflows =
        Jvm.agent("gomaxprocs=1")
            .flags("-Xmx256m")
            .call(() -> {
              AtomicInteger count = new AtomicInteger();
              joinAll(
                  goMany(
                      4,
                      unused -> {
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
    List<Integer> counts =
        Jvm.agent("gomaxprocs=1")
            .flags(mode)
            .call(() -> {
              Hogs.start(1, Thread::yield);
              Diver diver = new Diver();
              diver.framesToSkip = mode.equals("-Xint") ? 0 : 32;
              Hogs.start(
                  1,
                  () -> {
                    Thread.sleep(5);
                    diver.ticks++;
                  });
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
    volatile int ticks;
    int seen;

    /** Deoptimising a frame makes it larger, which in the very last ones leaves a call no room. */
    int framesToSkip;

    void dive() {
      try {
        dive();
      } catch (StackOverflowError e) {
        seen = ticks;
      }
      if (framesToSkip-- <= 0 && loopsFinished + loopsBroken < LOOPS) {
        try {
          for (int end = ticks + 1; seen < end; ) {
            seen = ticks;
          }
          loopsFinished++;
        } catch (StackOverflowError e) {
          loopsBroken++;
        }
      }
    }
  }
}
