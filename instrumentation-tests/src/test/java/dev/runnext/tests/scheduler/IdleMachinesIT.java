package dev.runnext.tests.scheduler;

import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.Go;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Libc;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class IdleMachinesIT {
  private static final int BLOCKERS = 30;

  @Test
  @EnabledOnOs(OS.LINUX)
  void idleMachinesAreKeptAndUsedAgain() {
    List<List<String>> names =
        Jvm.agent("gomaxprocs=2,schedtrace=5")
            .nativeAccess()
            .call(() -> {
              Libc.FFM.link();
              List<List<String>> afterEachWave = new ArrayList<>();
              for (int wave = 0; wave < 3; wave++) {
                AtomicInteger arrived = new AtomicInteger();
                joinAll(
                    goMany(
                        BLOCKERS,
                        unused -> {
                          arrived.incrementAndGet();
                          while (arrived.get() < BLOCKERS) {
                            Libc.FFM.usleep(50_000);
                          }
                        }));
                Trace.awaitLine(
                    line -> line.idleProcs() == 2 && line.idleThreads() >= BLOCKERS - 2);
                afterEachWave.add(Machines.names());
              }
              return afterEachWave;
            });
    assertThat(names.getLast())
        .containsAll(names.getFirst())
        .hasSizeLessThan(BLOCKERS + Machines.FEW);
  }

  @Test
  void aMachineOutlivesAnUncaughtExceptionHandlerThatThrows() {
    int machines =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              Thread.Builder failing =
                  Thread.ofVirtual().uncaughtExceptionHandler((thread, e) -> List.of().getFirst());
              for (int i = 0; i < 2 * Machines.FEW; i++) {
                failing.start(() -> List.of().getFirst()).join();
              }
              return (int) Go.metrics().threads() - 1; // less sysmon
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }
}
