package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;

import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Spinner;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class ClassLoadingIT {
  /** The JVM keeps state for each thread that loads a class, and reports its loss on stderr. */
  @Test
  void goroutinesLoadClassesBetweenSwitchesAndExit() {
    Jvm.agent("gomaxprocs=4")
        .finish(
            () -> {
              byte[] classFile = ClassFiles.of(Spinner.class);
              for (int round = 0; round < 100; round++) {
                joinAll(
                    goMany(
                        8,
                        unused -> {
                          for (int i = 0; i < 3; i++) {
                            LockSupport.parkNanos(1000);
                            Thread.yield();
                            ClassFiles.isolated(Runnable.class, classFile);
                          }
                        }));
              }
            });
  }
}
