package dev.runnext.tests.diagnose;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Cli;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpIT {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachWaitHasItsTrueReason(boolean adopt) {
    Cli cli = Cli.onThisJdk();
    Jvm.agent("adopt=" + adopt)
        .finish(
            () -> {
              Map<String, Long> ids =
                  Waiters.start(adopt ? Thread.ofPlatform() : Thread.ofVirtual());
              String dump = cli.onSelf("dump");
              ids.forEach(
                  (reason, id) ->
                      assertThat(dump)
                          .containsPattern(
                              "\ngoroutine %d \"%s\" m=nil \\[%2$s[],]".formatted(id, reason)));
              assertThat(dump)
                  .containsPattern("Waiters.parkForEver\\(...\\)\n\tWaiters.java:\\d+\n")
                  .contains(adopt ? "created by goroutine " : "created by thread ")
                  .doesNotContain("dev.runnext.internal", "VirtualThread");
            });
  }

  @Test
  void aHeadingHasTheNameAsTextTheTimeWaitedAndTheLock() {
    Cli cli = Cli.onThisJdk();
    String dump =
        Jvm.agent("")
            .call(
                () -> {
                  Waiters.startWaiting(
                      Thread.ofVirtual().name("a \"b\"\n"),
                      () -> {
                        Go.lockOSThread();
                        Waiters.parkForEver();
                      });
                  Thread.sleep(1000);
                  return cli.onSelf("dump");
                });
    assertThat(dump)
        .containsPattern(
            "\\Q\"a \\\"b\\\"\\u000a\"\\E m=nil \\[park, \\d+ seconds?, locked to thread]:\n");
  }

  @Test
  void itWorksWhenEveryProcessorIsStuck() {
    Cli cli = Cli.onThisJdk();
    String dump =
        Jvm.agent("gomaxprocs=1,maxthreads=2,exclude=dev.runnext.tests")
            .call(
                () -> {
                  Hogs.start(1, Thread::onSpinWait);
                  return cli.onSelf("dump");
                });
    assertThat(dump).containsPattern("m=1 \\[running]:\n(.*\n){0,4}.*harness.Hogs");
  }

  @Test
  void everyGoroutineIsPrintedOnceOrCountedInItsGroup() {
    Cli cli = Cli.onThisJdk();
    int count = 20_000;
    List<String> dumps =
        Jvm.agent("")
            .call(
                () -> {
                  for (Thread thread : goMany(count, unused -> Waiters.parkForEver())) {
                    awaitParked(thread);
                  }
                  Executors.newVirtualThreadPerTaskExecutor().execute(Waiters::parkForEver);
                  return List.of(cli.onSelf("dump"), cli.onSelf("dump", "--group"));
                });
    assertThat(
            dumps.get(0).lines().filter(line -> line.startsWith("goroutine ")).distinct().count())
        .isEqualTo(count + 1);
    assertThat(dumps.get(1).lines().filter(line -> line.contains("[park")))
        .satisfiesExactly(
            line -> assertThat(line).startsWith(count + " goroutines ").endsWith("19997 more"),
            line -> assertThat(line).startsWith("1 goroutine "));
  }
}
