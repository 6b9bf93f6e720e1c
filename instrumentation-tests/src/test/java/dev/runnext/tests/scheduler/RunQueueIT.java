package dev.runnext.tests.scheduler;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Rounds;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RunQueueIT {
  @Test
  @Tag("calm")
  void theLastGoroutineStartedRunsFirstAndTheRestInOrder() {
    List<Integer> order =
        Jvm.agent("gomaxprocs=1").call(() -> Rounds.usualResult(() -> runOrder(5)));
    assertThat(order).containsExactly(4, 0, 1, 2, 3);
  }

  @Test
  @Tag("calm")
  void aWokenGoroutineRunsAheadOfTheLocalQueue() {
    String first =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                Rounds.usualResult(() -> {
                  ConcurrentLinkedQueue<String> order = new ConcurrentLinkedQueue<>();
                  Semaphore wake = new Semaphore(0);
                  Thread sleeper =
                      go(() -> {
                        wake.acquire();
                        order.add("woken");
                      });
                  awaitParked(sleeper);
                  List<Thread> queued = goMany(3, unused -> order.add("queued"));
                  wake.release();
                  joinAll(queued);
                  sleeper.join();
                  return order.peek();
                }));
    assertThat(first).isEqualTo("woken");
  }

  @Test
  @Tag("calm")
  void runnextAndTheLocalQueueHold257WithoutSpilling() {
    List<Integer> order =
        Jvm.agent("gomaxprocs=1").call(() -> Rounds.usualResult(() -> runOrder(257)));
    assertThat(order)
        .startsWith(256)
        .endsWith(IntStream.range(0, 256).boxed().toArray(Integer[]::new));
  }

  @Test
  @Tag("calm")
  void aFullLocalQueueSpillsItsOlderHalf() {
    // The 61-tick check lets up to three of the spilled ones in early, so the first ten are left
    // out.
    List<Integer> ahead =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                Rounds.usualResult(
                    () -> runOrder(258).stream().filter(i -> i >= 10).limit(130).toList()));
    List<Integer> expected = new ArrayList<>(List.of(257));
    IntStream.range(128, 256).forEach(expected::add);
    expected.add(10);
    assertThat(ahead).isEqualTo(expected);
  }

  @Test
  @Tag("calm")
  void theGlobalQueueGoesFirstOnceIn61Ticks() {
    int between =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                Rounds.usualResult(() -> {
                  // The first ones spill. The last runs from runnext, which takes no tick.
                  List<Integer> order = runOrder(258).stream().filter(i -> i < 257).toList();
                  return order.indexOf(1) - order.indexOf(0) - 1;
                }));
    assertThat(between).isEqualTo(60);
  }

  @Test
  @Tag("calm")
  void aYieldGivesWayToLocalAndToGlobalWork() {
    int ranMeanwhile =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                Rounds.usualResult(() -> {
                  AtomicInteger ran = new AtomicInteger();
                  queueGlobally(ran::incrementAndGet);
                  goMany(100, unused -> ran.incrementAndGet());
                  Thread.yield();
                  return ran.get();
                }));
    assertThat(ranMeanwhile).isEqualTo(101);
  }

  @Test
  @Tag("calm")
  void anIdleProcessorStealsFromABusyOne() {
    // Without stealing they would run here, after this goroutine's preemption.
    boolean stolen =
        Jvm.agent("gomaxprocs=2")
            .call(() ->
                Rounds.usualResult(() -> {
                  String home = Machines.current();
                  ConcurrentLinkedQueue<String> carriers = new ConcurrentLinkedQueue<>();
                  goMany(8, unused -> carriers.add(Machines.current()));
                  while (carriers.size() < 8) {
                    Thread.onSpinWait();
                  }
                  return !carriers.contains(home);
                }));
    assertThat(stolen).isTrue();
  }

  @Test
  void aPairThatWakeEachOtherDoNotStarveTheLocalQueue() {
    int machines =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              for (int i = 0; i < Hogs.COUNT; i++) {
                onGoroutine(RunQueueIT::rallyUntilABystanderRuns);
              }
              return Machines.count();
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }

  @Test
  void everyGoroutineRunsExactlyOnceUnderContention() {
    List<Integer> runs =
        Jvm.agent("gomaxprocs=4")
            .call(() -> {
              AtomicIntegerArray counts = new AtomicIntegerArray(50 * 1000);
              joinAll(
                  goMany(
                      50,
                      parent ->
                          joinAll(
                              goMany(
                                  1000,
                                  child -> {
                                    Thread.yield();
                                    counts.incrementAndGet(parent * 1000 + child);
                                  }))));
              return IntStream.range(0, counts.length())
                  .map(counts::get)
                  .distinct()
                  .boxed()
                  .toList();
            });
    assertThat(runs).containsExactly(1);
  }

  /** Starts a goroutine from a thread that has no P, while the caller keeps its own. */
  private static void queueGlobally(Action body) {
    Thread outsider = new Thread(() -> go(body));
    outsider.start();
    while (outsider.isAlive()) {
      Thread.onSpinWait();
    }
  }

  private static List<Integer> runOrder(int count) throws InterruptedException {
    ConcurrentLinkedQueue<Integer> order = new ConcurrentLinkedQueue<>();
    CountDownLatch done = new CountDownLatch(count);
    goMany(
        count,
        index -> {
          order.add(index);
          done.countDown();
        });
    done.await();
    return List.copyOf(order);
  }

  private static Void rallyUntilABystanderRuns() throws InterruptedException {
    AtomicBoolean bystanderRan = new AtomicBoolean();
    Semaphore ping = new Semaphore(0);
    Semaphore pong = new Semaphore(0);
    go(() -> bystanderRan.set(true));
    go(() -> {
      while (true) {
        ping.acquire();
        pong.release();
      }
    });
    while (!bystanderRan.get()) {
      ping.release();
      pong.acquire();
    }
    return null;
  }
}
