package dev.runnext.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A pause moves a stack to the heap, where nothing but the agent bounds it. */
class RunawayIT {
  private static final int LEVELS_PER_PAUSE = 300;

  /** Eight megabytes of the smallest frames. */
  private static final int TOO_DEEP = 500_000;

  @ParameterizedTest
  @EnumSource
  void aRecursionThatPausesStillOverflows(Pause pause) {
    Jvm.agent("adopt=true,gomaxprocs=2")
        .flags("-esa")
        .finish(() -> {
          pause.prepare();
          overflow(pause);
          overflow(pause);
        });
  }

  @Test
  void aThreadThatHasRecoveredKeepsNoMachine() {
    int machines =
        Jvm.agent("adopt=true,gomaxprocs=2")
            .call(() -> {
              ExecutorService pool = Executors.newFixedThreadPool(Hogs.COUNT);
              for (int i = 0; i < Hogs.COUNT; i++) {
                pool.submit(() -> overflow(Pause.PARK)).get();
              }
              int count = Machines.count();
              pool.shutdown();
              return count;
            });
    assertThat(machines).isLessThan(Machines.ALLOWED);
  }

  private static void overflow(Pause pause) {
    assertThatThrownBy(() -> descend(pause.own, 0)).isInstanceOf(StackOverflowError.class);
  }

  private static void descend(Action pause, int depth) throws Exception {
    if (depth % LEVELS_PER_PAUSE == 0) {
      pause.run();
    }
    if (depth < TOO_DEEP) {
      descend(pause, depth + 1);
    }
  }
}
