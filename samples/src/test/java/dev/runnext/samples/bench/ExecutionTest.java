package dev.runnext.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ExecutionTest {
  @Test
  void statusAndBothStreamsAreKept() throws Exception {
    ProcessBuilder command = new ProcessBuilder("sh", "-c", "echo out; echo err >&2; exit 3");
    assertThat(Execution.of(command, Duration.ofMinutes(1)))
        .isEqualTo(new Execution(OptionalInt.of(3), "out", "err"));
  }

  @Test
  void processThatOverrunsIsKilled() throws Exception {
    Execution execution = Execution.of(new ProcessBuilder("sleep", "60"), Duration.ofMillis(50));
    assertThat(execution.status()).isEmpty();
    assertThat(ProcessHandle.current().children()).isEmpty();
  }
}
