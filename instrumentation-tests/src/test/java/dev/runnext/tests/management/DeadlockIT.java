package dev.runnext.tests.management;

import static dev.runnext.tests.harness.Goroutines.spinFor;
import static dev.runnext.tests.management.Scenes.OS;
import static dev.runnext.tests.management.Scenes.agent;
import static dev.runnext.tests.management.Scenes.bean;
import static dev.runnext.tests.management.Scenes.deadlock;
import static dev.runnext.tests.management.Scenes.holding;
import static dev.runnext.tests.management.Scenes.start;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

class DeadlockIT {
  @Test
  void findsCyclesOfMonitorsAndLocksAmongAdoptedAndOsThreads() {
    List<List<String>> found =
        agent()
            .callAsOnStock(() -> {
              assertThat(bean().findDeadlockedThreads()).isNull();
              deadlock(List.of("a", "b"), List.of(new Object(), new Object()));
              deadlock(List.of("c", OS + "d"), List.of(new Object(), new Object()));
              deadlock(
                  List.of("e", "f", OS + "g"),
                  List.of(new ReentrantLock(), new Object(), new ReentrantLock()));
              return List.of(
                  names(bean().findMonitorDeadlockedThreads()),
                  names(bean().findDeadlockedThreads()));
            });
    assertThat(found.get(0)).containsExactly("a", "b", "c", "os-d");
    assertThat(found.get(1)).containsExactly("a", "b", "c", "e", "f", "os-d", "os-g");
  }

  /** Two threads take two locks in opposite orders, and two more keep them blocked on those. */
  @Test
  void findsNoneWhereAGateKeepsOppositeOrdersApart() {
    agent()
        .finish(() -> {
          Object gate = new ReentrantLock(true);
          List<Object> locks = List.of(new Object(), new ReentrantLock());
          for (int i = 0; i < 2; i++) {
            Object first = locks.get(i);
            Object second = locks.get(1 - i);
            repeat(i == 0 ? "crossing" : OS + "crossing", List.of(gate, first, second));
            repeat("crossing", List.of(gate, second, first));
            repeat("single", List.of(first));
          }
          long end = System.nanoTime() + Duration.ofSeconds(2).toNanos();
          while (System.nanoTime() < end) {
            assertThat(bean().findDeadlockedThreads()).isNull();
            start("brief", Thread::yield);
            assertThat(bean().dumpAllThreads(true, false)).doesNotContainNull();
          }
        });
  }

  /** Each thread holds one lock at a time, but seen at different moments two can seem to cross. */
  @Test
  void aDumpShowsNoCycleOfOwnersThatNeverWas() {
    agent()
        .finish(() -> {
          Action work = () -> spinFor(Duration.ofNanos(100_000));
          List<Object> locks = List.of(new Object(), new Object());
          for (int i = 0; i < 4; i++) {
            start(
                "alternating",
                () -> {
                  for (int turn = 0; ; turn ^= 1) {
                    holding(locks.get(turn), work);
                  }
                });
          }
          long end = System.nanoTime() + Duration.ofSeconds(2).toNanos();
          boolean sawAnOwner = false;
          while (!sawAnOwner || System.nanoTime() < end) {
            Map<Long, Long> owners =
                Arrays.stream(bean().dumpAllThreads(true, false))
                    .collect(toMap(ThreadInfo::getThreadId, ThreadInfo::getLockOwnerId));
            owners.forEach((id, owner) -> assertThat(owners.get(owner)).isNotEqualTo(id));
            sawAnOwner |= owners.values().stream().anyMatch(owners::containsKey);
          }
        });
  }

  private static void repeat(String name, List<Object> locks) {
    start(
        name,
        () -> {
          while (true) {
            takeAll(locks);
          }
        });
  }

  private static void takeAll(List<Object> locks) throws Exception {
    if (locks.isEmpty()) {
      Thread.sleep(Duration.ofNanos(20_000));
    } else {
      holding(locks.getFirst(), () -> takeAll(locks.subList(1, locks.size())));
    }
  }

  private static List<String> names(long[] ids) {
    ThreadInfo[] infos = bean().getThreadInfo(ids);
    assertThat(infos).extracting(ThreadInfo::getLockOwnerName).doesNotContainNull();
    return Arrays.stream(infos).map(ThreadInfo::getThreadName).sorted().toList();
  }
}
