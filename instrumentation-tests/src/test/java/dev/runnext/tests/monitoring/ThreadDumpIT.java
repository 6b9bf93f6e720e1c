package dev.runnext.tests.monitoring;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.isIn;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jcmd;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadDumpIT {
  @ParameterizedTest
  @ValueSource(strings = {"gomaxprocs=2", "gomaxprocs=2,netpoll=jdk"})
  @Tag("calm")
  void jcmdsThreadCommandsWork(String options) {
    Map<String, String> output =
        Jvm.agent(options)
            .call(() -> {
              Pipe pipe = Pipe.open();
              awaitParked(
                  go(() -> {
                    Thread.currentThread().setName("reader");
                    pipe.source().read(ByteBuffer.allocate(1));
                  }));
              Hogs.start(1, Thread::onSpinWait);
              Path dump = Path.of("threads.json").toAbsolutePath();
              Jcmd.onSelf("Thread.dump_to_file", "-format=json", dump.toString());
              return Map.of(
                  "dump",
                  Files.readString(dump),
                  "print",
                  Jcmd.onSelf("Thread.print"),
                  "scheduler",
                  Jcmd.onSelf("Thread.vthread_scheduler"),
                  "pollers",
                  Jcmd.onSelf("Thread.vthread_pollers"));
            });
    assertThat(output.get("dump")).contains("\"reader\"", "SourceChannelImpl.read", "Hogs.");
    assertThat(output.get("print")).contains(Machines.PREFIX, "Carrying virtual thread");
    assumeTrue(Jdk.HAS_SCHEDULER_TOOLS, Jdk.NO_SCHEDULER_TOOLS);
    assertThat(output.get("print")).contains("Hogs.");
    assertThat(output.get("scheduler")).contains("parallelism = 2").doesNotContain("Exception");
    assertThat(output.get("pollers")).containsIgnoringCase("poll").doesNotContain("Exception");
  }

  @Test
  @Tag("calm")
  void aPreemptedThreadsTraceBeginsInItsOwnCode() {
    List<String> tops =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              List<Thread> hogs = Hogs.start(8, () -> {});
              await(() -> hogs.stream().noneMatch(hog -> isIn(hog, "countDown")));
              return hogs.stream().map(hog -> hog.getStackTrace()[0].getClassName()).toList();
            });
    assertThat(tops)
        .hasSize(8)
        .noneMatch(type -> type.matches(".*(VirtualThread|\\.internal\\.).*"));
  }

  @Test
  void aStormOfStackTracesLosesNoGoroutine() {
    int steps =
        Jvm.agent("gomaxprocs=2")
            .call(() -> {
              AtomicInteger done = new AtomicInteger();
              List<Thread> workers =
                  goMany(
                      30,
                      unused -> {
                        for (int i = 0; i < 300; i++) {
                          switch (i % 3) {
                            case 0 -> Thread.yield();
                            case 1 -> LockSupport.parkNanos(50_000);
                            default -> spinFor(Duration.ofNanos(i == 2 ? 15_000_000 : 20_000));
                          }
                          done.incrementAndGet();
                        }
                      });
              List<Thread> samplers = goMany(2, unused -> sampleUntilAllEnd(workers));
              sampleUntilAllEnd(workers);
              joinAll(samplers);
              return done.get();
            });
    assertThat(steps).isEqualTo(9000);
  }

  private static void sampleUntilAllEnd(List<Thread> threads) {
    while (threads.stream().anyMatch(Thread::isAlive)) {
      threads.forEach(Thread::getStackTrace);
      Thread.yield();
    }
  }
}
