package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Spinner;
import dev.runnext.tests.harness.Trace;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("its threads cannot be preempted, and would starve another test's JVM")
class UnyieldableIT {
  private static volatile boolean entered;
  private static volatile boolean released;

  private static final class SlowInitialiser {
    static {
      entered = true;
      while (!released) {
        Thread.onSpinWait();
      }
    }

    static void initialise() {}
  }

  private static final class Excluded {
    static void spin() {
      entered = true;
      while (!released) {
        Thread.onSpinWait();
      }
    }
  }

  @Test
  void aNewGoroutineStartsAmongOthersThatAreRetakenAgainAndAgain() {
    Jvm.agent("gomaxprocs=1,exclude=dev.runnext.tests.*")
        .finish(() -> {
          AtomicInteger laps = new AtomicInteger();
          Hogs.start(
              10,
              () -> {
                spinFor(Duration.ofMillis(80));
                laps.incrementAndGet();
                Thread.yield();
              });
          await(() -> laps.get() > 20);
          joinAll(goMany(5, unused -> {}));
        });
  }

  @Test
  void aStaticInitialiserLosesItsProcessorAndComesBack() {
    losesItsProcessorAndComesBack(() -> SlowInitialiser.initialise());
  }

  @Test
  void anExcludedClassLosesItsProcessorAndComesBack() {
    losesItsProcessorAndComesBack(() -> Excluded.spin());
  }

  @ParameterizedTest
  @ValueSource(strings = {"include=com.acme", "include=dev.runnext.tests,exclude=*.Spinner"})
  void aClassThatIsLeftOutKeepsItsMachineButNotItsProcessor(String options) {
    int machines =
        Jvm.agent("gomaxprocs=1," + options)
            .call(() -> {
              Hogs.start(Machines.FEW + 1, new Spinner()::run);
              return Machines.count();
            });
    assertThat(machines).isGreaterThan(Machines.FEW);
  }

  private static void losesItsProcessorAndComesBack(Action unyieldable) {
    Jvm.agent("gomaxprocs=1,schedtrace=5,scheddetail=true,exclude=*$Excluded")
        .finish(() -> {
          Thread hog =
              go(() -> {
                unyieldable.run();
                new Spinner().run();
              });
          await(() -> entered);
          Hogs.start(1, Thread::onSpinWait);
          Trace.awaitWithoutProcessor(hog);
          released = true;
          await(() -> Trace.next().contains("p=0 curg=" + hog.threadId() + " "));
        });
  }
}
