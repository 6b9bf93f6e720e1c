package dev.runnext.tests.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.Metrics;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.MixedWork;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A quick slice of what {@code .ci/soak} runs. */
class ChaosIT {
  private static final int ROUNDS = 10;

  @ParameterizedTest
  @CsvSource({"1, 1, UseG1GC", "2, 2, UseZGC", "3, 64, UseSerialGC"})
  void mixedWorkIsRightUnderChaos(int seed, int processors, String collector) {
    List<Long> counts =
        Jvm.agent("adopt=true,chaos=" + seed + ",gomaxprocs=" + processors)
            .collector(collector)
            .call(() -> {
              for (int round = 0; round < ROUNDS; round++) {
                MixedWork.round(seed * ROUNDS + round);
              }
              Metrics metrics = Go.metrics();
              return List.of(metrics.preemptions(), metrics.handoffs());
            });
    assertThat(counts.get(0)).as("preemptions").isGreaterThan(1000);
    assertThat(counts.get(1)).as("handoffs").isPositive();
  }
}
