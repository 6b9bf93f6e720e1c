package dev.runnext.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVM crashes if it resumes a virtual thread whose stack does not fit the carrier's. */
class StackEndIT {
  private static final int DIVES = 40;
  private static final Object MONITOR = new Object();

  private static int entries;

  enum Pause {
    YIELD(Thread::yield, Thread::yield),
    MONITOR(StackEndIT::enter, StackEndIT::holdAndRest);

    final Action own;
    final Action rivals;

    Pause(Action own, Action rivals) {
      this.own = own;
      this.rivals = rivals;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aThreadThatPausesInItsLastFramesComesBack(Pause pause) {
    int paused =
        Jvm.agent("adopt=true,gomaxprocs=2")
            .flags("-Xbatch", "-XX:TieredStopAtLevel=1")
            .call(
                () -> {
                  Hogs.start(3, pause.rivals);
                  for (int i = 0; i < 300; i++) {
                    pause.own.run();
                  }
                  Diver diver = new Diver(pause.own);
                  for (int i = 1; i <= DIVES; i++) {
                    diver.wanted = 3 * i;
                    diver.dive(0);
                  }
                  return diver.paused;
                });
    assertThat(paused).isEqualTo(3 * DIVES);
  }

  private static void enter() {
    synchronized (MONITOR) {
      entries++;
    }
  }

  private static void holdAndRest() {
    synchronized (MONITOR) {
      LockSupport.parkNanos(100_000);
    }
    LockSupport.parkNanos(100_000);
  }

  private static final class Diver {
    private final Action pause;
    int wanted;
    int paused;

    Diver(Action pause) {
      this.pause = pause;
    }

    void dive(int depth) throws Exception {
      if (depth == 100) {
        // Takes the interpreted frames off the stack. With those, a full one cannot unmount.
        LockSupport.parkNanos(1000);
      }
      try {
        dive(depth + 1);
      } catch (StackOverflowError e) {
        // The end of the stack.
      }
      if (paused < wanted) {
        pause.run();
        paused++;
      }
    }
  }
}
