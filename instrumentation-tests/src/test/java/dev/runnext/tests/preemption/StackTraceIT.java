package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.isIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class StackTraceIT {
  private static final int SAMPLES = 500;

  private static Thread lastSeen;

  /** The interpreter can stop in each method that a check calls; compiled code inlines them. */
  @Test
  void aBusyThreadShowsNothingThatTheAgentPutIntoItsCode() {
    Set<String> topFrames =
        Jvm.agent("adopt=true,gomaxprocs=1")
            .flags("-Xint")
            .call(() -> {
              List<Thread> threads =
                  List.of(
                      Thread.ofPlatform().daemon().start(StackTraceIT::spin),
                      Thread.ofVirtual().start(StackTraceIT::spin));
              for (Thread thread : threads) {
                await(() -> isIn(thread, "spin"));
              }
              Set<String> seen = new TreeSet<>();
              // A stack size keeps the sampler on the OS, so that it finds the others running.
              Thread sampler = new Thread(null, () -> sample(threads, seen), "", 1 << 20);
              sampler.start();
              sampler.join();
              return seen;
            });
    assertThat(topFrames).containsExactly("spin");
  }

  private static void sample(List<Thread> threads, Set<String> topFrames) {
    for (int i = 0; i < SAMPLES; i++) {
      threads.forEach(thread -> topFrames.add(thread.getStackTrace()[0].getMethodName()));
      LockSupport.parkNanos(100_000);
    }
  }

  private static void spin() {
    while (true) {
      lastSeen = Thread.currentThread();
    }
  }
}
