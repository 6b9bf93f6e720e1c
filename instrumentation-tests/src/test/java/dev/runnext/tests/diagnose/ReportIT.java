package dev.runnext.tests.diagnose;

import static dev.runnext.tests.diagnose.Waiters.inMonitor;
import static dev.runnext.tests.diagnose.Waiters.startWaiting;
import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Cli;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Outcome;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ReportIT {
  private static volatile boolean never;

  @Test
  @EnabledOnOs(OS.LINUX)
  void itNamesHogsAndCallsThatBlockedBeforeItBegan() {
    Cli cli = Cli.onThisJdk();
    String report =
        Jvm.agent("gomaxprocs=1")
            .nativeAccess()
            .call(() -> {
              Libc.FFM.link();
              go(ReportIT::blockInC);
              go(System.in::read);
              await(() -> Go.metrics().inSyscall() == 2);
              Hogs.start(2, ReportIT::spin);
              return cli.onSelf("report", "--seconds=0.5");
            });
    assertThat(section(report, "Methods that hog"))
        .containsPattern("\\A.*\n.* goroutines?.*\n +at .*ReportIT.spin\\(ReportIT.java:\\d+\\)")
        .doesNotContain("blockInC");
    assertThat(section(report, "Calls that block"))
        .contains("a native call", "ReportIT.blockInC(", "java.io.BufferedInputStream.read")
        .doesNotContain("ReportIT.spin");
    assertThat(report).containsPattern("since start-up: (p50 < \\d|no samples)");
  }

  @Test
  @Tag("calm") // with every check armed, the initialiser takes the idle P back at once
  void itSaysWhatCouldNotBePreemptedAndWhatWasLeftAlone() {
    Cli cli = Cli.onThisJdk();
    String report =
        Jvm.agent("gomaxprocs=1,adopt=true,noadopt=exempt,exclude=" + Unchecked.class.getName())
            .call(() -> {
              startWaiting(Thread.ofPlatform().name("exempt"), Waiters::parkForEver);
              startWaiting(Thread.ofPlatform().name("adopted"), Waiters::parkForEver);
              Hogs.start(1, Unchecked::spin);
              Hogs.start(1, NeverInitialised::new);
              return cli.onSelf("report", "--seconds", "1");
            });
    assertThat(section(report, "Could not be preempted"))
        .contains("its class is left out by the include or exclude option")
        .contains("it is initialising the class " + NeverInitialised.class.getName());
    assertThat(section(report, "Classes left")).contains(Unchecked.class.getName());
    assertThat(section(report, "Threads left"))
        .contains("matches noadopt", "\"exempt\"")
        .doesNotContain("adopted", "main");
  }

  @Test
  void itFindsADeadlockOfVirtualAndOrdinaryThreadsAndALeakButNoIdleWorker() {
    Cli cli = Cli.onThisJdk();
    String report =
        Jvm.agent("adopt=true")
            .call(() -> {
              deadlock();
              goMany(30, unused -> Waiters.parkForEver());
              Executors.newFixedThreadPool(1).submit(() -> {}).get();
              return cli.onSelf("report", "--seconds", "1", "--leak-after", "1");
            });
    assertThat(section(report, "Deadlocks"))
        .containsOnlyOnce("A cycle of 2 threads")
        .containsPattern("\"virtual\" waits for a lock held by \\d+ \"ordinary\"\n.*inMonitor")
        .containsPattern("\"ordinary\" waits for a monitor held by \\d+ \"virtual\"");
    assertThat(section(report, "Probable leaks"))
        .containsPattern("\\A.*\n  30 goroutines \\[park, .*\n.*Waiters.parkForEver")
        .doesNotContain("pool-");
    assertThat(report).containsPattern("None found: .*hogs");
  }

  @Test
  void theOptionPrintsItAtExit() {
    Outcome<?> outcome =
        Jvm.agent("report,gomaxprocs=1,adopt=true")
            .attempt(() -> {
              joinAll(goMany(2, unused -> spinFor(Duration.ofMillis(500))));
              return null;
            });
    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.stdout()).isEmpty();
    assertThat(section(outcome.stderr(), "Methods that hog")).contains("Goroutines.spinFor(");
  }

  private static String section(String report, String title) {
    return Arrays.stream(report.split("\n\n"))
        .filter(part -> part.startsWith(title))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + title + " in\n" + report));
  }

  private static void deadlock() throws Exception {
    Object monitor = new Object();
    ReentrantLock lock = new ReentrantLock();
    CountDownLatch monitorIsHeld = new CountDownLatch(1);
    startWaiting(
        Thread.ofPlatform().name("ordinary"),
        () -> {
          lock.lock();
          monitorIsHeld.await();
          inMonitor(monitor, () -> {});
        });
    startWaiting(Thread.ofVirtual().name("virtual"), () -> inMonitor(monitor, lock::lock));
    monitorIsHeld.countDown();
  }

  private static void blockInC() {
    Libc.FFM.usleep(Integer.MAX_VALUE);
  }

  private static void spin() {
    while (!never) {
      Thread.onSpinWait();
    }
  }

  private static final class Unchecked {
    static void spin() {
      while (!never) {
        Thread.onSpinWait();
      }
    }
  }

  private static final class NeverInitialised {
    static {
      spin();
    }
  }
}
