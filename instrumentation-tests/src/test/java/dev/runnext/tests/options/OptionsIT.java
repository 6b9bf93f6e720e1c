package dev.runnext.tests.options;

import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.harness.Trace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("calm")
class OptionsIT {
  @Test
  void gomaxprocsDefaultsToTheUsableCpus() {
    assertThat(gomaxprocs(Jvm.agent("").flags("-XX:ActiveProcessorCount=7"))).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "gomaxprocs=3, -Drunnext.gomaxprocs=4, 3",
    "'', -Drunnext.gomaxprocs=4, 4",
    "'', -Dunrelated=4, 5"
  })
  void anArgumentOverridesAPropertyWhichOverridesTheVariable(
      String options, String flag, int expected) {
    assertThat(gomaxprocs(Jvm.agent(options).flags(flag).env("GOMAXPROCS", "5")))
        .isEqualTo(expected);
  }

  @Test
  void godebugTurnsTheTraceOnAndItsOtherKeysAreIgnored() {
    Outcome<String> outcome =
        Jvm.agent("").env("GODEBUG", "gctrace=1,schedtrace=5,scheddetail=1").attempt(Trace::next);
    assertThat(outcome.value()).as("%s", outcome).startsWith("SCHED ").contains("\n  P0: ");
    assertThat(outcome.messages()).isEmpty();
  }

  @Test
  void anArgumentTurnsGodebugsTraceOff() {
    Outcome<?> outcome =
        Jvm.agent("schedtrace=off").env("GODEBUG", "schedtrace=1").finish(() -> Thread.sleep(20));
    assertThat(outcome.stderr()).isEmpty();
  }

  @Test
  void disabledTheAgentLeavesTheJdksScheduler() {
    Outcome<String> outcome =
        Jvm.agent("enabled=false,schedtrace=1").succeed(() -> onGoroutine(Machines::current));
    assertThat(outcome.value()).startsWith("ForkJoinPool");
    assertThat(outcome.stderr()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xshare:auto", "-Xshare:off", "-Xverify:all", "-XX:+UseZGC", "-esa"})
  void theAgentPrintsNothing(String flag) {
    Outcome<String> outcome =
        Jvm.agent("").flags(flag).succeed(() -> onGoroutine(Machines::current));
    assertThat(outcome.value()).startsWith(Machines.PREFIX);
    assertThat(outcome.stdout() + outcome.stderr()).isEmpty();
  }

  private static int gomaxprocs(Jvm jvm) {
    return jvm.call(() -> Go.gomaxprocs());
  }
}
