package dev.runnext.tests.schedtrace;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.harness.SchedLine;
import dev.runnext.tests.harness.Trace;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SchedtraceIT {
  @Test
  void anIdleSchedulerPrintsGosLineOncePerPeriod() {
    Outcome<?> outcome =
        Jvm.agent("gomaxprocs=3,schedtrace=20")
            .finish(() -> Trace.awaitLine(line -> line.millis() >= 200));
    assertThat(outcome.stderr())
        .startsWith(
            "SCHED 0ms: gomaxprocs=3 idleprocs=3 threads=1 spinningthreads=0 needspinning=0 idlethreads=0 runqueue=0 [ 0 0 0 ] schedticks=[ 0 0 0 ]\n");
    assertThat(outcome.schedtrace()).hasSameSizeAs(outcome.stderr().lines().toList());
    assertThat(outcome.schedtrace().stream().map(line -> line.millis() / 20))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void everyRunnableGoroutineIsInAQueueOrOnAProcessor() {
    SchedLine line =
        Jvm.agent("gomaxprocs=2,schedtrace=3")
            .call(() -> {
              Hogs.start(20, Thread::onSpinWait);
              return Trace.awaitLine(busy -> busy.idleProcs() == 0 && busy.queued() == 18);
            });
    assertThat(line.localQueues()).hasSize(2);
    assertThat(line.schedTicks().stream().mapToLong(Long::longValue).sum())
        .isGreaterThanOrEqualTo(10);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void runqueueCountsGoroutinesThatWaitOnTheirOwnMachines() {
    Jvm.agent("gomaxprocs=1,schedtrace=3")
        .nativeAccess()
        .finish(() -> {
          Libc.FFM.link();
          Hogs.start(6, Libc.FFM::gettid);
          Trace.awaitLine(line -> line.queued() == 5 && line.threads() >= 7);
        });
  }

  @Test
  void threadsCountsTheMachinesAndSysmon() {
    Jvm.agent("gomaxprocs=4,schedtrace=3")
        .finish(() -> {
          joinAll(goMany(8, unused -> spinFor(Duration.ofMillis(30))));
          Trace.awaitLine(line ->
              line.idleProcs() == 4
                  && line.spinningThreads() == 0
                  && line.queued() == 0
                  && line.threads() == Machines.count() + 1
                  && line.idleThreads() >= Machines.count() - 1);
        });
  }

  @Test
  void itNeitherUsesNorLocksSystemErr() {
    String captured =
        Jvm.agent("schedtrace=3")
            .call(() -> {
              ByteArrayOutputStream replacement = new ByteArrayOutputStream();
              synchronized (System.err) {
                System.setErr(new PrintStream(replacement));
                Trace.next();
              }
              return replacement.toString();
            });
    assertThat(captured).isEmpty();
  }

  @Test
  void aBlockedStderrDoesNotStallScheduling() {
    // A line for 1,024 Ps has 4 KB, so the trace soon blocks even if the filler comes late.
    int machines =
        Jvm.agent("gomaxprocs=1024,schedtrace=1")
            .unreadStderr()
            .call(() -> {
              Thread.ofPlatform().daemon().start(() -> System.err.writeBytes(new byte[1 << 22]));
              Thread tracer =
                  Thread.getAllStackTraces().keySet().stream()
                      .filter(thread -> thread.getName().contains("schedtrace"))
                      .findFirst()
                      .orElseThrow();
              await(() -> Arrays.toString(tracer.getStackTrace()).contains("writeBytes"));
              Go.gomaxprocs(1);
              return Hogs.machinesToRun(Thread::onSpinWait);
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }
}
