package dev.runnext.tests.monitoring;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Machines.bean;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Trace;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnJre;
import org.junit.jupiter.api.condition.JRE;

/** No lambda here may capture the bean: JUnit resolves their signatures on JDK 21 too. */
@DisabledOnJre(value = JRE.JAVA_21, disabledReason = Jdk.NO_SCHEDULER_TOOLS)
class MxBeanIT {
  @Test
  void theBeanReportsTheSchedulersNumbers() {
    int parallelism =
        Jvm.agent("gomaxprocs=3")
            .call(() -> {
              Hogs.start(10, Thread::onSpinWait);
              await(() -> bean().getMountedVirtualThreadCount() == 3);
              await(() -> bean().getQueuedVirtualThreadCount() == 7);
              await(() -> bean().getPoolSize() == Machines.count());
              return bean().getParallelism();
            });
    assertThat(parallelism).isEqualTo(3);
  }

  @Test
  void setParallelismChangesHowManyGoroutinesRun() {
    Jvm.agent("gomaxprocs=2,schedtrace=5")
        .finish(() -> {
          Hogs.start(8, Thread::onSpinWait);
          for (int size : new int[] {4, 1, 3}) {
            bean().setParallelism(size);
            Trace.awaitLine(line -> line.gomaxprocs() == size && line.queued() == 8 - size);
          }
        });
  }

  @Test
  void setParallelismUnderLoadLosesNoGoroutineOrTimer() {
    int steps =
        Jvm.agent("gomaxprocs=4")
            .call(() -> {
              AtomicInteger done = new AtomicInteger();
              List<Thread> workers =
                  goMany(
                      500,
                      unused -> {
                        for (int i = 0; i < 100; i++) {
                          Thread.sleep(i % 4);
                          done.incrementAndGet();
                        }
                      });
              Random random = new Random(1);
              while (done.get() < 40_000) {
                go(() -> bean().setParallelism(1 + random.nextInt(8))).join();
                bean().setParallelism(1 + random.nextInt(8));
              }
              bean().setParallelism(1);
              joinAll(workers);
              return done.get();
            });
    assertThat(steps).isEqualTo(50_000);
  }

  @Test
  void aParallelismOutOfRangeIsRefused() {
    List<Integer> accepted =
        Jvm.agent("gomaxprocs=2")
            .call(() -> Stream.of(-1, 0, 1, 1024, 1025).filter(MxBeanIT::isAccepted).toList());
    assertThat(accepted).containsExactly(1, 1024);
  }

  private static boolean isAccepted(int parallelism) {
    try {
      bean().setParallelism(parallelism);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
