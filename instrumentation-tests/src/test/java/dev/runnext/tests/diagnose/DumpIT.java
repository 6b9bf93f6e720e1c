package dev.runnext.tests.diagnose;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.isIn;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Cli;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Trace;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpIT {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachWaitHasItsTrueReason(boolean adopt) {
    Cli cli = Cli.onThisJdk();
    Jvm.agent("adopt=" + adopt)
        .finish(() -> {
          Map<String, Long> ids = Waiters.start(adopt ? Thread.ofPlatform() : Thread.ofVirtual());
          String dump = cli.onSelf("dump");
          ids.forEach((reason, id) ->
              assertThat(dump)
                  .containsPattern(
                      "\ngoroutine %d \"%s\" m=%s \\[%2$s[],]"
                          .formatted(id, reason, isPinned(reason, adopt) ? "\\d+" : "nil")));
          assertThat(dump)
              .containsPattern("Waiters.parkForEver\\(...\\)\n\tWaiters.java:\\d+\n")
              .contains(adopt ? "created by goroutine " : "created by thread ")
              .doesNotContain("dev.runnext.internal", "VirtualThread");
        });
  }

  /** The sleeper holds a monitor, and the JDK joins an OS thread by waiting on one. */
  private static boolean isPinned(String reason, boolean adopt) {
    return Jdk.MONITORS_PIN
        && (reason.equals("sleep")
            || reason.startsWith("monitor")
            || (reason.equals("join") && !adopt));
  }

  @Test
  void aHeadingHasTheNameAsTextTheTimeWaitedAndTheLock() {
    Cli cli = Cli.onThisJdk();
    String dump =
        Jvm.agent("")
            .call(() -> {
              Waiters.startWaiting(
                  Thread.ofVirtual().name("two\nlines"),
                  () -> {
                    Go.lockOSThread();
                    Waiters.parkForEver();
                  });
              Thread.sleep(1000);
              return cli.onSelf("dump");
            });
    assertThat(dump)
        .containsPattern(
            "\\Q\"two\\u000alines\"\\E m=nil \\[park, \\d+ seconds?, locked to thread]:\n");
  }

  @Test
  void scheddetailHasALineForEachGoroutine() {
    Jvm.agent("gomaxprocs=2,schedtrace=10,scheddetail=1,adopt=true")
        .finish(() -> {
          Thread waiter = Waiters.startWaiting(Thread.ofPlatform(), Waiters::parkForEver);
          Thread hog = Hogs.start(1, Thread::onSpinWait).getFirst();
          Trace.awaitDetail(
              "  G%d: status=4\\(park\\) m=nil lockedm=nil\n  G%d: status=2\\(\\) m=\\d+ lockedm=nil\n"
                  .formatted(waiter.threadId(), hog.threadId()));
        });
  }

  @Test
  void killPrintsTheDumpAndTheProcessLivesOn() {
    String stdout =
        Jvm.agent("")
            .finish(() -> {
              Waiters.startWaiting(Thread.ofVirtual().name("waiter"), Waiters::parkForEver);
              await(() ->
                  Thread.getAllStackTraces().keySet().stream()
                      .noneMatch(thread -> thread.getName().equals("runnext-dump-setup")));
              new ProcessBuilder("sh", "-c", "kill -3 " + ProcessHandle.current().pid())
                  .start()
                  .waitFor();
              await(() ->
                  Files.readString(Path.of("stdout")).contains("End of Runnext's goroutine dump"));
            })
            .stdout();
    assertThat(stdout).containsPattern("\ngoroutine \\d+ \"waiter\" m=nil \\[park");
  }

  @Test
  @Tag("calm")
  void itWorksWhenEveryProcessorIsStuck() {
    Cli cli = Cli.onThisJdk();
    String dump =
        Jvm.agent("gomaxprocs=1,maxthreads=2,exclude=dev.runnext.tests")
            .call(() -> {
              Hogs.start(1, Thread::onSpinWait);
              return cli.onSelf("dump");
            });
    assertThat(dump).containsPattern("m=1 \\[running]:\n(.*\n){0,4}.*harness.Hogs");
  }

  @Test
  void aThreadThatHasLeftTheSchedulerIsInASyscallOnlyDuringOne() {
    Cli cli = Cli.onThisJdk();
    String dump =
        Jvm.agent("adopt=true")
            .nativeAccess()
            .call(() -> {
              Libc.FFM.link();
              Thread computes = afterNativeCall("computes", () -> spinFor(Duration.ofDays(1)));
              Thread calls = afterNativeCall("calls", () -> Libc.FFM.usleep(Integer.MAX_VALUE));
              await(() -> isIn(computes, "spinFor") && isIn(calls, "usleep"));
              return cli.onSelf("dump");
            });
    assertThat(dump.lines())
        .anyMatch(line -> line.contains("computes") && line.contains("[running"))
        .anyMatch(line -> line.contains("calls") && line.contains("[syscall"));
  }

  private static Thread afterNativeCall(String name, Runnable work) {
    return Thread.ofPlatform()
        .daemon()
        .name(name)
        .start(() -> {
          Libc.FFM.gettid();
          work.run();
        });
  }

  @Test
  void everyGoroutineIsPrintedOnceOrCountedInItsGroup() {
    Cli cli = Cli.onThisJdk();
    int count = 10_000;
    List<String> dumps =
        Jvm.agent("")
            .call(() -> {
              for (Thread thread : goMany(count, unused -> Waiters.parkForEver())) {
                awaitParked(thread);
              }
              ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
              executor.execute(Waiters::parkForEver);
              List<String> both = List.of(cli.onSelf("dump"), cli.onSelf("dump", "--group"));
              Reference.reachabilityFence(executor); // or its thread is garbage too
              return both;
            });
    assertThat(
            dumps.get(0).lines().filter(line -> line.startsWith("goroutine ")).distinct().count())
        .isEqualTo(count + 1);
    assertThat(dumps.get(1).lines().filter(line -> line.contains("[park")))
        .satisfiesExactly(
            line -> assertThat(line).startsWith(count + " goroutines ").endsWith("9997 more"),
            line -> assertThat(line).startsWith("1 goroutine "));
  }
}
