package dev.runnext.tests.diagnose;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.Metrics;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Outcome;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MetricsIT {
  @Test
  void theApiAndTheBeanCountGoroutinesByState() {
    Jvm.agent("gomaxprocs=1")
        .flags("-Xverify:all")
        .finish(() -> {
          goMany(100, unused -> Waiters.parkForEver());
          go(System.in::read);
          Hogs.start(3, Thread::onSpinWait);
          await(() -> {
            Metrics now = Go.metrics();
            return now.preemptions() > 64
                && List.of(now.running(), now.runnable(), now.inSyscall(), now.waiting())
                    .equals(List.of(1L, 2L, 1L, 100L));
          });
          MBeanServer server = ManagementFactory.getPlatformMBeanServer();
          ObjectName bean = new ObjectName("dev.runnext:type=Scheduler");
          assertThat(server.getAttribute(bean, "Gomaxprocs")).isEqualTo(1);
          assertThat(server.getAttribute(bean, "GoroutinesCreated")).isEqualTo(104L);
          assertThat((Long) server.getAttribute(bean, "Handoffs")).isPositive();
          assertThat((Long) server.getAttribute(bean, "Preemptions")).isGreaterThan(64);
          assertThat(Arrays.stream((long[]) server.getAttribute(bean, "LatencyCounts")).sum())
              .isPositive();
        });
  }

  @Test
  void aRecordingFromStartUpHasPreemptionsAndHandoffs() {
    Jvm.agent("gomaxprocs=1,adopt=true")
        .flags("-XX:StartFlightRecording")
        .nativeAccess()
        .finish(() -> {
          // A single call could find its P retaken already, and never be handed off.
          Thread caller = Hogs.start(1, () -> Libc.FFM.usleep(20_000)).getFirst();
          Thread hog = Hogs.start(2, Thread::onSpinWait).getFirst();
          Recording recording = FlightRecorder.getFlightRecorder().getRecordings().getFirst();
          Set<String> expected =
              Set.of(
                  "dev.runnext.Handoff " + caller.threadId() + " SYSCALL",
                  "dev.runnext.Preemption " + hog.threadId());
          Path file = Path.of("events.jfr");
          await(() -> {
            recording.dump(file);
            return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.hasField("goroutineId"))
                .map(MetricsIT::describe)
                .toList()
                .containsAll(expected);
          });
        });
  }

  @Test
  @Tag("calm")
  void noneOfItIsLoadedUntilItIsAskedFor() {
    Outcome<?> outcome =
        Jvm.agent("adopt=true").flags("-Xlog:class+load").finish(() -> go(() -> {}).join());
    assertThat(outcome.stdout())
        .contains("dev.runnext.internal.sched.Scheduler")
        .doesNotContain("internal.diagnose", "internal.jmx", "internal.jfr", "javax.management");
  }

  private static String describe(RecordedEvent event) {
    return event.getEventType().getName()
        + (" " + event.getLong("goroutineId"))
        + (event.hasField("reason") ? " " + event.getString("reason") : "");
  }
}
