package dev.runnext.tests.management;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.management.Scenes.agent;
import static dev.runnext.tests.management.Scenes.bean;
import static dev.runnext.tests.management.Scenes.start;
import static dev.runnext.tests.management.Scenes.startUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Goroutines;
import dev.runnext.tests.harness.Libc;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ResourceUseIT {
  private static final int MEGABYTE = 1 << 20;
  private static final long SOME_TIME = TimeUnit.MILLISECONDS.toNanos(100);

  static volatile Object sink;

  @Test
  void aThreadsOwnFiguresLeaveOutItsNeighbours() {
    Action measure =
        () -> {
          long cpu = bean().getCurrentThreadCpuTime();
          long bytes = bean().getCurrentThreadAllocatedBytes();
          for (int i = 0; i < 20; i++) {
            sink = new byte[MEGABYTE];
            Thread.sleep(15);
          }
          long allocated = bean().getCurrentThreadAllocatedBytes() - bytes;
          long used = bean().getCurrentThreadCpuTime() - cpu;
          assertThat(allocated / MEGABYTE).isEqualTo(20);
          assertThat(used).isPositive().isLessThan(TimeUnit.MILLISECONDS.toNanos(20 * 15));
        };
    agent()
        .finish(() -> {
          start("neighbour", ResourceUseIT::allocateForEver);
          start("neighbour", ResourceUseIT::allocateForEver);
          measure.run();
          start("measured", measure).join();
        });
  }

  @Test
  void anotherThreadsFiguresGrowWhileItWorksAndNeverFall() {
    agent()
        .nativeAccess()
        .finish(() -> {
          List<Action> preludes =
              List.of(() -> {}, () -> bean().getCurrentThreadUserTime(), Libc.FFM::gettid);
          long idle =
              startUntil(Thread.State.TIMED_WAITING, "sleep", "idle", Scenes::sleepForEver)
                  .threadId();
          long idleTime = bean().getThreadCpuTime(idle);
          for (Action prelude : preludes) {
            Action work =
                () -> {
                  prelude.run();
                  allocateForEver();
                };
            awaitSteadyGrowth(start("worker", work).threadId());
          }
          assertThat(bean().getThreadCpuTime(new long[] {idle, Long.MAX_VALUE}))
              .containsExactly(idleTime, -1);
        });
  }

  private static void awaitSteadyGrowth(long id) throws Exception {
    long[] last = new long[3];
    await(() -> {
      long[] now = {
        bean().getThreadUserTime(id),
        bean().getThreadCpuTime(id),
        bean().getThreadAllocatedBytes(id)
      };
      assertThat(now[0]).isLessThanOrEqualTo(now[1]);
      for (int i = 0; i < now.length; i++) {
        assertThat(now[i]).isGreaterThanOrEqualTo(last[i]);
        last[i] = now[i];
      }
      return now[0] > SOME_TIME && now[2] > MEGABYTE;
    });
  }

  @Test
  void virtualThreadsEndedThreadsAndDisabledClocksHaveNoFigures() {
    List<Long> figures =
        agent()
            .callAsOnStock(() -> {
              Thread ended = start("ended", () -> {});
              ended.join();
              await(() -> bean().getThreadCpuTime(ended.threadId()) < 0);
              long virtual = Goroutines.onGoroutine(bean()::getCurrentThreadCpuTime);
              bean().setThreadCpuTimeEnabled(false);
              return List.of(
                  virtual,
                  bean().getThreadAllocatedBytes(ended.threadId()),
                  bean().getCurrentThreadCpuTime());
            });
    assertThat(figures).containsOnly(-1L);
  }

  private static void allocateForEver() {
    while (true) {
      sink = new byte[1024];
    }
  }
}
