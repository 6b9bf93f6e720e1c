package dev.runnext.tests.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jcmd;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.MixedWork;
import java.io.File;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
@EnabledIfSystemProperty(named = SoakIT.MINUTES, matches = "\\d+")
class SoakIT {
  static final String MINUTES = "tests.soakMinutes";

  private static final int SAMPLES = 30;
  private static final long MEGABYTE = 1 << 20;
  private static final Pattern COMMITTED = Pattern.compile("Total: .*committed=(\\d+)KB");

  private record Use(long rounds, long heap, long nativeBytes, long threads, long descriptors)
      implements Serializable {}

  @Test
  void mixedWorkNeitherHangsNorLeaks() {
    Duration length = Duration.ofMinutes(Long.getLong(MINUTES));
    List<Use> uses =
        Jvm.agent("adopt=true,gomaxprocs=4")
            .flags("-Xms128m", "-Xmx128m", "-XX:NativeMemoryTracking=summary")
            .taking(length)
            .call(() -> soak(length));
    uses.forEach(System.out::println);
    // The first third is for the JIT and the pool of Ms to settle.
    assertThat(growth(uses, Use::heap)).isLessThan(MEGABYTE);
    assertThat(growth(uses, Use::nativeBytes)).isLessThan(16 * MEGABYTE);
    assertThat(growth(uses, Use::threads)).isLessThan(10);
    assertThat(growth(uses, Use::descriptors)).isLessThan(2);
  }

  /** From the least of the middle third to the least of the last. */
  private static long growth(List<Use> uses, ToLongFunction<Use> what) {
    ToLongFunction<List<Use>> least = part -> part.stream().mapToLong(what).min().orElseThrow();
    return least.applyAsLong(uses.subList(2 * SAMPLES / 3, SAMPLES))
        - least.applyAsLong(uses.subList(SAMPLES / 3, 2 * SAMPLES / 3));
  }

  private static List<Use> soak(Duration length) throws Exception {
    List<Use> uses = new ArrayList<>();
    long start = System.nanoTime();
    for (long round = 0; uses.size() < SAMPLES; round++) {
      MixedWork.round(round);
      if (System.nanoTime() - start > length.toNanos() / SAMPLES * (uses.size() + 1)) {
        uses.add(measure(round));
      }
    }
    return uses;
  }

  private static Use measure(long rounds) throws Exception {
    Matcher committed = COMMITTED.matcher(Jcmd.onSelf("VM.native_memory"));
    System.gc();
    return new Use(
        rounds,
        Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(),
        committed.results().mapToLong(kb -> 1024 * Long.parseLong(kb.group(1))).sum(),
        new File("/proc/self/task").list().length,
        new File("/proc/self/fd").list().length);
  }
}
