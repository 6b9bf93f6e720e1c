package dev.runnext.tests.blocking;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.harness.SchedLine;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class MaxThreadsIT {
  private static final String OPTIONS = "gomaxprocs=2,maxthreads=8,schedtrace=5";

  @Test
  void aLockedGoroutineThatKeepsWakingDoesNotHideAStall() {
    Outcome<?> outcome =
        Jvm.agent("gomaxprocs=1,maxthreads=2")
            .attempt(() -> {
              awaitParked(
                  go(() -> {
                    Go.lockOSThread();
                    while (true) {
                      Thread.sleep(20);
                    }
                  }));
              go(() -> {}).join();
              return null;
            });
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
  }

  @Test
  void theLimitIsReportedOnceAndHeldWhileAnythingProgresses() {
    // These take over 1.4 s on seven Ms, which is longer than the stall that lifts the limit.
    Outcome<Integer> outcome =
        Jvm.agent(OPTIONS)
            .nativeAccess()
            .attempt(() -> {
              Libc.FFM.link();
              AtomicInteger finished = new AtomicInteger();
              joinAll(
                  goMany(
                      200,
                      unused -> {
                        Libc.FFM.usleep(50_000);
                        finished.incrementAndGet();
                      }));
              return finished.get();
            });
    assertThat(outcome.value()).as("%s", outcome).isEqualTo(200);
    assertThat(outcome.messages()).singleElement().asString().contains("maxthreads=8");
    assertThat(outcome.schedtrace().stream().mapToInt(SchedLine::threads).max()).hasValue(8);
  }

  @Test
  void theLimitGivesWayByOneThreadForEachSecondOfStall() {
    // Nine blocked readers and their writer need ten Ms, so eleven threads with sysmon.
    Outcome<Long> outcome =
        Jvm.agent(OPTIONS)
            .attempt(() -> {
              Path fifo = Fifo.create("fifo");
              try (RandomAccessFile writer = Fifo.holdOpen(fifo);
                  InputStream in = new FileInputStream(fifo.toFile())) {
                long start = System.nanoTime();
                CountDownLatch started = new CountDownLatch(9);
                List<Thread> readers =
                    goMany(
                        9,
                        unused -> {
                          started.countDown();
                          in.read();
                        });
                started.await();
                go(() -> writer.write(new byte[9]));
                joinAll(readers);
                return Duration.ofNanos(System.nanoTime() - start).toSeconds();
              }
            });
    assertThat(outcome.value()).as("%s", outcome).isGreaterThanOrEqualTo(3);
    assertThat(outcome.messages()).singleElement().asString().contains("maxthreads=8");
    assertThat(outcome.schedtrace())
        .anyMatch(line -> line.threads() == 10)
        .allMatch(line -> line.threads() <= 11);
  }

  @Test
  void threadsThatBlockInALoopDoNotStarveTheOneThatWouldStopThem() {
    Outcome<?> outcome =
        Jvm.agent(OPTIONS)
            .nativeAccess()
            .attempt(() -> {
              Libc.FFM.link();
              CountDownLatch started = new CountDownLatch(7);
              CountDownLatch stop = new CountDownLatch(1);
              List<Thread> loopers =
                  goMany(
                      7,
                      unused -> {
                        started.countDown();
                        while (stop.getCount() > 0) {
                          Libc.FFM.usleep(20_000);
                        }
                      });
              started.await();
              go(stop::countDown);
              joinAll(loopers);
              return null;
            });
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
  }
}
