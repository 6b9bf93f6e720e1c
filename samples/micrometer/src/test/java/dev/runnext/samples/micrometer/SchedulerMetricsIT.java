package dev.runnext.samples.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

class SchedulerMetricsIT {
  @Test
  void theMetersFollowTheScheduler() throws InterruptedException {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    new SchedulerMetrics().bindTo(registry);
    FunctionCounter starts = registry.get("runnext.starts").functionCounter();
    double before = starts.count();
    for (int i = 0; i < 1000; i++) {
      Go.go(Go::gosched).join();
    }
    System.gc();
    assertThat(starts.count()).isGreaterThanOrEqualTo(before + 1000);
    assertThat(registry.get("runnext.gomaxprocs").gauge().value()).isEqualTo(3);
    assertThat(registry.get("runnext.latency.samples").tag("le", "+Inf").functionCounter().count())
        .isPositive();
  }
}
