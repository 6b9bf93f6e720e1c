package dev.runnext.tests.scheduler;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.harness.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LockOsThreadIT {
  @Test
  @EnabledOnOs(OS.LINUX)
  void aLockedGoroutineStaysOnItsOsThread() {
    Set<Integer> threads =
        Jvm.agent("gomaxprocs=2")
            .nativeAccess()
            .call(() -> {
              Libc.FFM.link();
              Hogs.start(4, Thread::yield);
              return onGoroutine(() -> {
                Set<Integer> seen = new HashSet<>();
                Go.lockOSThread();
                for (int i = 0; i < 20; i++) {
                  seen.add(Libc.FFM.gettid());
                  Thread.sleep(1);
                  seen.add(Libc.FFM.gettid());
                  Thread.yield();
                  spinFor(Duration.ofMillis(i));
                }
                return seen;
              });
            });
    assertThat(threads).hasSize(1);
  }

  @Test
  void aLockedMachineRunsNothingElseAndGivesUpItsProcessor() {
    boolean shared =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                onGoroutine(() -> {
                  Go.lockOSThread();
                  return othersRunOn(Machines.current());
                }));
    assertThat(shared).isFalse();
  }

  @Test
  void locksAreCountedAndASpareUnlockDoesNothing() {
    List<Boolean> shared =
        Jvm.agent("gomaxprocs=1")
            .call(() ->
                onGoroutine(() -> {
                  Go.unlockOSThread();
                  Go.lockOSThread();
                  Go.lockOSThread();
                  Go.unlockOSThread();
                  boolean afterOne = othersRunOn(Machines.current());
                  Go.unlockOSThread();
                  return List.of(
                      afterOne,
                      Rounds.usualResult(() -> {
                        Go.lockOSThread();
                        Go.lockOSThread();
                        Go.unlockOSThread();
                        Go.unlockOSThread();
                        return othersRunOn(Machines.current());
                      }));
                }));
    assertThat(shared).containsExactly(false, true);
  }

  @Test
  void theMachineEndsWithAGoroutineThatExitsLocked() {
    List<String> carriers =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              List<String> used = new ArrayList<>();
              for (int i = 0; i < 20; i++) {
                used.add(
                    onGoroutine(() -> {
                      Go.lockOSThread();
                      return Machines.current();
                    }));
              }
              await(() -> Collections.disjoint(used, Machines.names()));
              return used;
            });
    assertThat(carriers).doesNotHaveDuplicates().allMatch(name -> name.startsWith(Machines.PREFIX));
  }

  @Test
  void withoutTheAgentLockingSaysWhatIsMissing() {
    Outcome<?> outcome =
        Jvm.stock()
            .attempt(() -> {
              Go.lockOSThread();
              return true;
            });
    assertThat(outcome.stderr()).contains("IllegalStateException", "agent");
  }

  private static boolean othersRunOn(String machine) throws InterruptedException {
    Set<String> carriers = ConcurrentHashMap.newKeySet();
    joinAll(goMany(50, unused -> carriers.add(Machines.current())));
    return carriers.contains(machine);
  }
}
