package dev.runnext.tests.faults;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** The JVM crashes if it resumes a virtual thread whose stack does not fit the carrier's. */
class StackEndIT {
  private static final int DIVES = 40;
  private static final int LARGE_STACKS = 6;

  @Test
  void aThreadThatYieldsInItsLastFramesComesBack() {
    int yields =
        compiling("adopt=true,gomaxprocs=2")
            .call(
                () -> {
                  Hogs.start(3, Thread::yield);
                  return warmDiver().dive(DIVES, 3);
                });
    assertThat(yields).isEqualTo(3 * DIVES);
  }

  @Test
  void aThreadComesBackFromAMachineWithALargerStack() {
    int yields =
        compiling("gomaxprocs=2")
            .call(
                () -> {
                  Diver diver = onGoroutine(StackEndIT::warmDiver);
                  leaveLargeStacksToTheCLibrary();
                  // Each of these keeps an M, so that new ones are made. Then old and new all
                  // serve.
                  CountDownLatch made = new CountDownLatch(1);
                  for (int i = 0; i < LARGE_STACKS; i++) {
                    awaitParked(go(() -> keepMachineUntil(made)));
                  }
                  made.countDown();
                  Hogs.start(3, StackEndIT::changeMachines);
                  return onGoroutine(() -> diver.dive(DIVES, 200));
                });
    assertThat(yields).isEqualTo(200 * DIVES);
  }

  private static Jvm compiling(String options) {
    return Jvm.agent(options).flags("-Xbatch", "-XX:TieredStopAtLevel=1");
  }

  private static Diver warmDiver() {
    for (int i = 0; i < 300; i++) {
      Thread.yield();
    }
    return new Diver();
  }

  private static void leaveLargeStacksToTheCLibrary() throws InterruptedException {
    Phaser together = new Phaser(LARGE_STACKS);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < LARGE_STACKS; i++) {
      threads.add(Thread.ofPlatform().stackSize(2 << 20).start(together::arriveAndAwaitAdvance));
    }
    joinAll(threads);
  }

  private static void keepMachineUntil(CountDownLatch released) throws InterruptedException {
    Go.lockOSThread();
    released.await();
    Go.unlockOSThread();
  }

  private static void changeMachines() {
    Go.lockOSThread();
    LockSupport.parkNanos(100_000);
    Go.unlockOSThread();
    Thread.yield();
  }

  private static final class Diver {
    private int wanted;
    private int yields;

    /** Overflows the stack again and again, and yields in so many frames on the way back. */
    int dive(int dives, int yieldsPerDive) {
      for (int i = 0; i < dives; i++) {
        wanted += yieldsPerDive;
        descend(0);
      }
      return yields;
    }

    private void descend(int depth) {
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
