package dev.runnext.tests.scheduler;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Rounds;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class TimersIT {
  @Test
  void timersFireInTheOrderOfTheirDeadlines() {
    // They are 3 ms apart, and set in another order.
    List<Integer> order =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                Rounds.usualResult(() -> {
                  ConcurrentLinkedQueue<Integer> woken = new ConcurrentLinkedQueue<>();
                  int[] millis = {7, 1, 10, 4};
                  joinAll(
                      goMany(
                          millis.length,
                          i -> {
                            Thread.sleep(millis[i]);
                            woken.add(millis[i]);
                          }));
                  return List.copyOf(woken);
                }));
    assertThat(order).containsExactly(1, 4, 7, 10);
  }

  @Test
  void aSleepNeverEndsEarly() {
    long leastLateness =
        Jvm.agent("gomaxprocs=2")
            .call(() -> {
              AtomicLong least = new AtomicLong(Long.MAX_VALUE);
              joinAll(
                  goMany(
                      500,
                      i -> {
                        for (int round = 1; round <= 5; round++) {
                          long nanos = 7_001L * i * round;
                          long start = System.nanoTime();
                          // Thread.sleep would hide an early timer by sleeping again.
                          LockSupport.parkNanos(nanos);
                          least.accumulateAndGet(System.nanoTime() - start - nanos, Math::min);
                        }
                      }));
              return least.get();
            });
    assertThat(leastLateness).isNotNegative();
  }

  @Test
  void anEarlierTimerWakesAnMThatSleepsUntilALaterOne() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          awaitParked(go(() -> Thread.sleep(Duration.ofDays(1))));
          awaitParked(go(() -> LockSupport.parkNanos(Long.MAX_VALUE)));
          go(() -> Thread.sleep(5)).join();
        });
  }

  @Test
  void aTimerFiresWhileAHogHasItsProcessor() {
    Jvm.agent("gomaxprocs=1")
        .finish(() -> {
          Hogs.start(1, Thread::onSpinWait);
          go(() -> Thread.sleep(30)).join();
        });
  }

  @Test
  void cancelledTimersAreFreed() {
    // Kept, a million timers would not fit in this heap.
    Jvm.agent("gomaxprocs=1")
        .flags("-Xmx24m", "-XX:+ExitOnOutOfMemoryError")
        .finish(() -> {
          awaitParked(go(() -> Thread.sleep(Duration.ofHours(1))));
          Semaphore[] turns = {new Semaphore(1), new Semaphore(0)};
          joinAll(
              goMany(
                  2,
                  side -> {
                    for (int i = 0; i < 500_000; i++) {
                      if (turns[side].tryAcquire(1, TimeUnit.DAYS)) {
                        turns[1 - side].release();
                      }
                    }
                  }));
        });
  }

  @Test
  void tenThousandSleepersNeedNoMoreMachines() {
    int machines =
        Jvm.agent("gomaxprocs=2")
            .call(() -> {
              go(() -> Thread.sleep(1)).join();
              joinAll(goMany(10_000, unused -> Thread.sleep(100)));
              return Machines.count();
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }
}
