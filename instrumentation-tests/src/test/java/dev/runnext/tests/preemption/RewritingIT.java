package dev.runnext.tests.preemption;

import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.goMany;
import static dev.runnext.tests.harness.Goroutines.joinAll;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static dev.runnext.tests.harness.Goroutines.spinFor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jcmd;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Program;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

class RewritingIT {
  private static final Pattern SKIPPED =
      Pattern.compile("skipped classes = (\\d+), skipped methods = (\\d+)");

  @Test
  void preemptedCodeComputesWhatItDoesOnTheStockJdk() {
    Map<Integer, String> results =
        Jvm.agent("gomaxprocs=1")
            .callAsOnStock(() -> {
              Map<Integer, String> digests = new ConcurrentHashMap<>();
              joinAll(goMany(6, seed -> digests.put(seed, compute(seed))));
              return digests;
            });
    assertThat(results).hasSize(6);
  }

  @Test
  void preemptionKeepsMonitorsExclusiveAndInterruptsAndPermitsPending() {
    List<Object> result =
        Jvm.agent("gomaxprocs=1")
            .call(() -> {
              int[] total = {0};
              AtomicInteger interrupted = new AtomicInteger();
              Hogs.start(1, Thread::yield);
              joinAll(
                  goMany(
                      6,
                      unused -> {
                        synchronized (total) {
                          int before = total[0];
                          Thread.currentThread().interrupt();
                          spinFor(Duration.ofMillis(25));
                          interrupted.addAndGet(Thread.interrupted() ? 1 : 0);
                          LockSupport.unpark(Thread.currentThread());
                          spinFor(Duration.ofMillis(25));
                          LockSupport.park();
                          total[0] = before + 1;
                        }
                      }));
              return List.of(total[0], interrupted.get());
            });
    assertThat(result).containsExactly(6, 6);
  }

  @Test
  void aClassThatCannotSeeTheHooksRunsUnchangedAndIsCounted() {
    String report =
        runAndReport(() ->
            ClassFiles.sandboxed(
                IntUnaryOperator.class, ClassFiles.counterOfLength("Sandboxed", 100)));
    assertThat(report).startsWith("skipped classes = 1,");
  }

  @Test
  void aMethodWithNoRoomForChecksRunsUnchangedAndIsCounted() {
    String report =
        runAndReport(() ->
            ClassFiles.isolated(
                IntUnaryOperator.class, ClassFiles.counterOfLength("Full", 65_535)));
    assertThat(report).contains("skipped classes = 0, skipped methods = 1");
  }

  @Test
  void aClassWithNoRoomForConstantsRunsUnchangedAndIsCounted() {
    ClassReader reader = new ClassReader(ClassFiles.counterOfLength("Crowded", 100));
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    for (int i = reader.getItemCount(); i < 65_535; i++) {
      writer.newConst(i);
    }
    byte[] classFile = writer.toByteArray();

    String report = runAndReport(() -> ClassFiles.isolated(IntUnaryOperator.class, classFile));
    assertThat(report).startsWith("skipped classes = 1,");
  }

  @Test
  void rewrittenMethodsAreStillCompiled() {
    String log =
        Jvm.agent("gomaxprocs=1")
            .flags(
                "-Xbatch",
                "-XX:-TieredCompilation",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly,*::applyAsInt",
                "-XX:CompileCommand=compileonly,*::sumLocked",
                "-XX:+PrintCompilation")
            .finish(() -> {
              // HotSpot compiles no method of more than 8,000 bytes.
              IntUnaryOperator large =
                  ClassFiles.isolated(
                      IntUnaryOperator.class, ClassFiles.counterOfLength("Large", 8000));
              go(
                      () -> {
                        for (int i = 0; i < 15_000; i++) {
                          sumLocked(large, large.applyAsInt(3));
                        }
                      })
                  .join();
            })
            .stdout();
    // The agent's late retransformation of the JDK cancels any compilation that is under way.
    assertThat(log.replace("SKIPPED: Jvmti state change", ""))
        .contains("Large::applyAsInt", "RewritingIT::sumLocked")
        .doesNotContain("SKIPPED", "not compilable");
  }

  /** Returns the counts of what was skipped between loading the counter and its result. */
  private static String runAndReport(Program<IntUnaryOperator> counter) {
    List<String> output =
        Jvm.agent("")
            .call(() -> {
              String before = Jcmd.onSelf("Thread.vthread_scheduler");
              int counted = onGoroutine(() -> counter.run().applyAsInt(1000));
              return List.of(
                  before, Jcmd.onSelf("Thread.vthread_scheduler"), Integer.toString(counted));
            });
    assertThat(output.get(2)).isEqualTo("1000");
    assumeTrue(Jdk.HAS_SCHEDULER_TOOLS, Jdk.NO_SCHEDULER_TOOLS);
    return "skipped classes = %d, skipped methods = %d"
        .formatted(
            skipped(output.get(1), 1) - skipped(output.get(0), 1),
            skipped(output.get(1), 2) - skipped(output.get(0), 2));
  }

  private static int skipped(String report, int group) {
    assertThat(report).containsPattern(SKIPPED);
    return Integer.parseInt(
        SKIPPED.matcher(report).results().findFirst().orElseThrow().group(group));
  }

  private static int sumLocked(Object lock, int count) {
    int sum = 0;
    synchronized (lock) {
      for (int i = 0; i < count; i++) {
        sum += i;
      }
    }
    return sum;
  }

  private static String compute(int seed) {
    Random random = new Random(seed);
    double mixed = 0;
    for (int i = 0; i < 1_000_000; i++) {
      try {
        mixed +=
            switch (random.nextInt(3)) {
              case 0 -> StrictMath.sqrt(i);
              case 1 -> i / random.nextInt(5000);
              default -> sumLocked(random, i % 7);
            };
      } catch (ArithmeticException e) {
        mixed /= 2;
      } finally {
        mixed++;
      }
    }
    String digits = BigInteger.valueOf(seed + 3).pow(30_000).toString();
    long repeats = Pattern.compile("(\\d)\\1+").matcher(digits).results().count();
    int sorted = random.ints(100_000).boxed().sorted().toList().hashCode();
    return List.of(mixed, digits.hashCode(), repeats, sorted).toString();
  }
}
