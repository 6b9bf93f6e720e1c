package dev.runnext.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class WrkTest {
  private static final String REPORT =
      """
          Latency     1.21ms  820.00us  15.02ms   88.99%%
        Latency Distribution
           50%%  950.00us
           90%%    2.00ms
           99%%  %s
        250000 requests in 5.00s, 29.80MB read
      %s
      Requests/sec:  50000.25
      """;

  @Test
  void throughputAndP99AreReadInAnyUnit() {
    assertThat(figures("850.00us", "")).isEqualTo(Execution.reporting(50000.25, 850e3));
    assertThat(figures("  4.50ms", "")).isEqualTo(Execution.reporting(50000.25, 4.5e6));
    assertThat(figures("  1.25s ", "")).isEqualTo(Execution.reporting(50000.25, 1.25e9));
  }

  @Test
  void runWithErrorsHasFailed() {
    assertThat(figures("4.50ms", "Non-2xx or 3xx responses: 7").succeeded()).isFalse();
    assertThat(figures("4.50ms", "Socket errors: connect 0, read 3").succeeded()).isFalse();
  }

  private static Execution figures(String p99, String errors) {
    return Wrk.figures(new Execution(OptionalInt.of(0), REPORT.formatted(p99, errors), ""));
  }
}
