package dev.runnext.tests.tracing;

import static dev.runnext.tests.harness.Goroutines.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Cli;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandIT {
  @TempDir Path directory;

  @Test
  void aRunningJvmIsTracedWithTheGoroutinesThatNeverLeaveTheirM() throws IOException {
    Cli cli = Cli.onThisJdk();
    String file = directory.resolve("trace.json").toString();
    String printed =
        Jvm.agent("gomaxprocs=4,adopt=true")
            .call(() -> {
              AtomicBoolean spinning = new AtomicBoolean();
              Workload.named("reader", () -> System.in.read());
              Workload.named(
                  "hog",
                  () -> {
                    while (true) {
                      spinning.set(true);
                    }
                  });
              await(spinning::get);
              return cli.onSelf("trace", "--seconds", "0.2", "--out", file);
            });

    assertThat(printed).startsWith("wrote ").contains(file, "none dropped").hasLineCount(1);
    TraceJson trace = TraceJson.read(Path.of(file));
    assertThat(trace.microsIn("hog", "running")).isPositive();
    assertThat(trace.microsIn("reader", "in a syscall")).isGreaterThanOrEqualTo(200_000);
  }

  @Test
  void anUnwritableFileGetsOneLineBeforeAnyRecording() {
    Cli cli = Cli.onThisJdk();
    String file = directory.resolve("missing/trace.html").toString();
    List<String> result =
        Jvm.agent("")
            .call(() -> {
              String pid = Long.toString(ProcessHandle.current().pid());
              Outcome<?> outcome = cli.run("trace", pid, "--seconds", "1000", "--out", file);
              return List.of("" + outcome.exitCode(), outcome.stdout(), outcome.stderr());
            });
    assertThat(result).startsWith("1", "");
    assertThat(result.get(2)).startsWith("runnext: cannot write the trace to ").hasLineCount(1);
  }
}
