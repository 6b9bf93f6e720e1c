package dev.runnext.tests.tracing;

import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The option trace, read back from Perfetto's format. */
class RecordingIT {
  /** It fires timers and polls sockets when no M has done so in time. */
  private static final String SYSMON = "woken by runnext-sysmon";

  @TempDir Path directory;
  private String message;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("calm")
  void aTraceTellsWhatEachGoroutineDidAndWhoWokeIt(boolean adopt) throws IOException {
    TraceJson trace = trace(Jvm.agent("gomaxprocs=1,adopt=" + adopt).nativeAccess(), Workload::run);

    assertThat(trace.track("waiter"))
        .extracting(TraceJson::name)
        .containsSubsequence("runnable", "running", "blocked", "runnable", "running");
    assertThat(trace.causes("waiter")).contains("woken by main", "woken by " + Workload.HOSTILE);
    assertThat(trace.causes("sleeper")).containsAnyOf("woken by a timer or the scheduler", SYSMON);
    assertThat(trace.causes("reader")).containsAnyOf("woken by the network poller", SYSMON);
    assertThat(trace.microsIn("sleeper", "blocked")).isPositive();
    assertThat(trace.microsIn("caller", "in a syscall")).isPositive();
    assertThat(trace.named("handoff")).isNotEmpty();
    assertThat(trace.named("preemption")).isNotEmpty();
    assertThat(trace.named("GC pause")).isNotEmpty();
    assertThat(trace.named("global queue"))
        .anyMatch(sample -> sample.at("/args/length").asInt() > 0);
    List<String> ran =
        trace.track("P0").stream().map(TraceJson::name).map(TraceJson::withoutId).toList();
    assertThat(ran).contains("waiter", "hog", Workload.HOSTILE);
    assertThat(ran.contains("main")).as("main ran as a goroutine").isEqualTo(adopt);
    assertThat(message).endsWith("; none dropped");
  }

  @Test
  void noRunIsLostAndNoneOverlapsAnotherOnItsP() throws IOException {
    int goroutines = 100;
    int yields = 50;
    Action spinAndYield =
        () -> {
          for (int i = 0; i < yields; i++) {
            spinFor(Duration.ofNanos(20_000));
            Thread.yield();
          }
        };
    TraceJson trace =
        trace(
            Jvm.agent("gomaxprocs=2"),
            () -> {
              joinAll(goMany(goroutines, unused -> spinAndYield.run()));
              // The parent keeps its P, so the other can get these only by stealing.
              onGoroutine(() -> {
                List<Thread> children = goMany(goroutines, unused -> {});
                while (children.get(0).isAlive()) {
                  Thread.onSpinWait();
                }
                return null;
              });
            });

    // A goroutine that stops while the armer reads its stack is blocked until that is over.
    int yielded = trace.caused("yielded");
    assertThat(goroutines * yields - yielded).isBetween(0, trace.caused("woken by runnext-armer"));
    assertThat(trace.named("steal"))
        .isNotEmpty()
        .allMatch(steal -> steal.at("/args/count").asInt() > 0);
    for (String p : List.of("P0", "P1")) {
      long free = 0;
      assertThat(trace.track(p)).isNotEmpty();
      for (JsonNode run : trace.track(p)) {
        assertThat(nanos(run, "ts")).isGreaterThanOrEqualTo(free);
        free = nanos(run, "ts") + nanos(run, "dur");
      }
    }
  }

  @Test
  @Tag("calm")
  void aFullBufferDropsEventsAndSaysHowMany() throws IOException {
    int yields = 500_000;
    TraceJson trace =
        trace(
            Jvm.agent("").flags("-Xmx24m"),
            () ->
                Workload.named(
                        "yielder",
                        () -> {
                          for (int i = 0; i < yields; i++) {
                            Thread.yield();
                          }
                        })
                    .join());

    long dropped = trace.figure("droppedEvents");
    assertThat(trace.figure("events")).isBetween(10_000L, 100_000L);
    // A yield is a stop and a run. The rest are samples and the like.
    assertThat(trace.figure("events") + dropped).isBetween(2L * yields, 2L * yields + 20_000);
    assertThat(message).contains(String.format(Locale.ROOT, "%,d later ones dropped", dropped));
  }

  @Test
  void aJvmWithoutJavaManagementIsTracedToo() throws IOException {
    Jvm small = Jvm.agent("").flags("--limit-modules=java.base,java.instrument");
    TraceJson trace = trace(small, () -> Workload.named("only", System::gc).join());
    assertThat(trace.microsIn("only", "running")).isPositive();
    assertThat(trace.named("GC pause")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing/trace.html", "folder.json", "app.jar"})
  void aFileThatCannotTakeTheTraceIsRefusedAtStartUp(String name) throws IOException {
    Files.createDirectory(directory.resolve("folder.json"));
    Outcome<?> outcome = Jvm.agent("trace=" + directory.resolve(name)).attempt(() -> "ran");
    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.stderr()).startsWith("runnext: cannot write the trace to ").hasLineCount(1);
  }

  private TraceJson trace(Jvm jvm, Action action) throws IOException {
    Path file = directory.resolve("trace.json");
    Outcome<?> outcome = jvm.flags("-Drunnext.trace=" + file).attempt(action.asProgram());
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    assertThat(outcome.stderr()).startsWith("runnext: wrote ").hasLineCount(1);
    message = outcome.stderr().strip();
    return TraceJson.read(file);
  }

  private static long nanos(JsonNode slice, String field) {
    return Math.round(slice.required(field).asDouble() * 1000);
  }
}
