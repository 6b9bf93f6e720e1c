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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVM crashes if it resumes a virtual thread whose stack does not fit the carrier's. */
class StackEndIT {
  private static final int DIVES = 40;
  private static final int LARGE_STACKS = 6;

  @ParameterizedTest
  @EnumSource
  void aThreadThatPausesInItsLastFramesComesBack(Pause pause) {
    int pauses =
        compiling("adopt=true,gomaxprocs=2")
            .call(() -> {
              pause.prepare();
              return new Diver(pause.own).dive(DIVES, 3);
            });
    assertThat(pauses).isEqualTo(3 * DIVES);
  }

  @Test
  void aThreadComesBackFromAMachineWithALargerStack() {
    int yields =
        compiling("gomaxprocs=2")
            .call(() -> {
              go(Pause.YIELD::warmUp).join();
              leaveLargeStacksToTheCLibrary();
              // Each of these keeps an M, so that new ones are made. Then old and new all
              // serve.
              CountDownLatch made = new CountDownLatch(1);
              for (int i = 0; i < LARGE_STACKS; i++) {
                awaitParked(go(() -> keepMachineUntil(made)));
              }
              made.countDown();
              Hogs.start(3, StackEndIT::changeMachines);
              return onGoroutine(() -> new Diver(Pause.YIELD.own).dive(DIVES, 200));
            });
    assertThat(yields).isEqualTo(200 * DIVES);
  }

  private static Jvm compiling(String options) {
    return Jvm.agent(options).flags("-Xbatch", "-XX:TieredStopAtLevel=1");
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
}
