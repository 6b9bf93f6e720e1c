package dev.runnext.tests.faults;

import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The JVM crashes if it resumes a virtual thread whose stack does not fit the carrier's. */
class StackEndIT {
  private static final int DIVES = 40;

  @Test
  void aThreadThatYieldsInItsLastFramesComesBack() {
    assertThat(compiling("gomaxprocs=2").call(() -> dive(3))).isEqualTo(3 * DIVES);
  }

  @Test
  void aThreadComesBackFromAMachineWithALargerStack() {
    int yields =
        compiling("gomaxprocs=4")
            .call(
                () -> {
                  leaveLargeStacksToTheCLibrary();
                  return dive(200);
                });
    assertThat(yields).isEqualTo(200 * DIVES);
  }

  private static Jvm compiling(String options) {
    return Jvm.agent("adopt=true," + options).flags("-Xbatch", "-XX:TieredStopAtLevel=1");
  }

  private static void leaveLargeStacksToTheCLibrary() throws InterruptedException {
    Phaser together = new Phaser(2);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      threads.add(Thread.ofPlatform().stackSize(2 << 20).start(together::arriveAndAwaitAdvance));
    }
    joinAll(threads);
  }

  /** Overflows the stack again and again, and yields in so many frames on the way back. */
  private static int dive(int yieldsPerDive) throws InterruptedException {
    Hogs.start(6, Thread::yield);
    for (int i = 0; i < 300; i++) {
      Thread.yield();
    }
    Diver diver = new Diver();
    for (int i = 0; i < DIVES; i++) {
      diver.wanted += yieldsPerDive;
      diver.descend(0);
    }
    return diver.yields;
  }

  private static final class Diver {
    int wanted;
    int yields;

    void descend(int depth) {
      if (depth == 100) {
        // Takes the interpreted frames off the stack. With those, a full one cannot unmount.
        LockSupport.parkNanos(1000);
      }
      try {
        descend(depth + 1);
      } catch (StackOverflowError e) {
        // The end of the stack.
      }
      if (yields < wanted) {
        Thread.yield();
        yields++;
      }
    }
  }
}
