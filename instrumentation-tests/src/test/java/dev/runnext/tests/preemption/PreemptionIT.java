package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.runnext.Go;
import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Goroutines.Numbered;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Program;
import dev.runnext.tests.harness.SchedLine;
import dev.runnext.tests.harness.Spinner;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kotlin.sequences.SequencesKt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreemptionIT {
  private static volatile boolean released;

  enum ApplicationCode {
    LOOP(() -> new Spinner()::run),
    LOOP_FREE_RECURSION(() -> () -> fibonacci(90)),
    SPIN_WAIT(() -> PreemptionIT::spinUntilReleased),
    SYNCHRONIZED_BLOCK(() -> holdingAMonitor(new Spinner())),
    ISOLATED_LOADER(() -> ClassFiles.isolated(Runnable.class, ClassFiles.of(Spinner.class))::run),
    NAMED_MODULE(() -> ClassFiles.inNamedModule(Spinner.class)::run),
    JAVA_1_1_CLASS_FILE(() -> spinnerOfVersion(45)),
    JAVA_6_CLASS_FILE(() -> spinnerOfVersion(50));

    final Program<Action> work;

    ApplicationCode(Program<Action> work) {
      this.work = work;
    }
  }

  /** Each is one call: brief at size 2, and far longer than a slice at size 30. */
  enum LibraryCode {
    REGEX(size -> Pattern.matches("(.*a){" + size + "}b", "a".repeat(2 * size))),
    BIG_INTEGER(size -> BigInteger.ONE.shiftLeft(10 * size * size + 100).nextProbablePrime()),
    SORT(size -> Arrays.sort(new Object[100 * size * size], PreemptionIT::compareSlowly)),
    STREAM(size -> LongStream.iterate(1, n -> n + 1).filter(n -> n == 1L << 2 * size).findFirst()),
    KOTLIN(size ->
        SequencesKt.last(SequencesKt.generateSequence(1L, n -> n < 1L << 2 * size ? n + 1 : null)));

    final IntConsumer work;

    LibraryCode(IntConsumer work) {
      this.work = work;
    }
  }

  @ParameterizedTest
  @EnumSource
  void applicationCodeIsPreempted(ApplicationCode code) {
    assumeFalse(
        code == ApplicationCode.SYNCHRONIZED_BLOCK && Jdk.MONITORS_PIN,
        "the holder of a monitor cannot yield on JDK 21; MonitorsIT has what happens there");
    int machines = Jvm.agent("gomaxprocs=1").call(() -> Hogs.machinesToRun(code.work.run()));
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }

  @ParameterizedTest
  @EnumSource
  void libraryCodeIsPreemptedWithNoHelpFromItsCaller(LibraryCode code) {
    int machines =
        Jvm.agent("gomaxprocs=1,exclude=dev.runnext.tests")
            .call(() -> {
              go(() -> code.work.accept(2)).join();
              return Hogs.machinesToRun(() -> code.work.accept(30));
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }

  @Test
  void aLoopThatWasCompiledWhileItRanAloneIsPreempted() {
    int machines =
        Jvm.agent("gomaxprocs=1")
            .flags("-Xbatch")
            .call(() -> {
              go(() -> fibonacci(35)).join();
              return Hogs.machinesToRun(() -> fibonacci(90));
            });
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }

  @Test
  @Tag("calm")
  void sixtyFourLoopsAllTakeTurnsOnAtMostTwelveThreads() {
    List<SchedLine> trace =
        Jvm.agent("gomaxprocs=2,schedtrace=20")
            .finish(() -> {
              AtomicLongArray steps = new AtomicLongArray(64);
              // A goroutine that waits for a class to load or link keeps its M too.
              go(() -> steps.incrementAndGet(0)).join();
              Numbered loop =
                  i -> {
                    while (true) {
                      steps.incrementAndGet(i);
                    }
                  };
              // Until the OS lets the armer run, each further loop would take an M.
              goMany(3, loop);
              await(() -> Go.metrics().preemptions() > 0);
              goMany(61, i -> loop.run(3 + i));
              for (int turn = 0; turn < 3; turn++) {
                long[] before = IntStream.range(0, 64).mapToLong(steps::get).toArray();
                await(() -> IntStream.range(0, 64).allMatch(i -> steps.get(i) > before[i]));
              }
            })
            .schedtrace();
    assertThat(trace).isNotEmpty().allMatch(line -> line.threads() <= 12);
    assertThat(trace)
        .as("the preempted go to the global queue")
        .anyMatch(line -> line.runQueue() > 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"include=dev.runnext.tests.harness.Spinner", "exclude=com.acme"})
  void aChosenClassGetsChecks(String option) {
    int machines =
        Jvm.agent("gomaxprocs=1," + option).call(() -> Hogs.machinesToRun(new Spinner()::run));
    assertThat(machines).isBetween(1, Machines.ALLOWED);
  }

  private static Action spinnerOfVersion(int major) throws Exception {
    return ClassFiles.isolated(
            Runnable.class, ClassFiles.withVersion(major, ClassFiles.of(Spinner.class)))
        ::run;
  }

  private static int compareSlowly(Object left, Object right) {
    spinFor(Duration.ofNanos(50_000));
    return Objects.hashCode(left) - Objects.hashCode(right);
  }

  private static long fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }

  private static void spinUntilReleased() {
    while (!released) {
      Thread.onSpinWait();
    }
  }

  private static Action holdingAMonitor(Runnable work) {
    return () -> {
      synchronized (Thread.currentThread()) {
        work.run();
      }
    };
  }
}
