package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Fibonacci;
import dev.runnext.samples.support.FibonacciServer;
import dev.runnext.samples.support.Threads;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The HTTP sample at full load, which once it is warm meets a different 50 ms hog each second. The
 * figures are its throughput then as a share of that before, and the JIT's share of a CPU in the
 * last pass through the hogs.
 */
public final class PassingHogs implements Report {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration HOG_TIME = Duration.ofMillis(50);
  private static final int PASSES = 2;

  /** Each takes well under a millisecond, in code of its own. */
  private static final List<LongSupplier> LAPS =
      List.of(
          () -> Fibonacci.of(22),
          () -> Pattern.compile("(a|b)*c").matcher("ab".repeat(40)).results().count(),
          () -> BigInteger.valueOf(3).pow(8000).toString().length(),
          () -> Arrays.hashCode(new Random(1).ints(3000).sorted().toArray()),
          () -> IntStream.range(0, 2000).mapToObj(Integer::toHexString).distinct().count(),
          () -> Siege.churn(1, 50_000),
          PassingHogs::countWords);

  private final LongAdder answered = new LongAdder();

  /** Keeps the JIT from discarding the hogs' work. */
  private final LongAdder result = new LongAdder();

  @Override
  public List<Double> measure(ThreadFactory factory) throws Exception {
    // The hogs' own first compilation is no cost of the scheduler.
    LAPS.forEach(this::hog);
    InetSocketAddress server = HttpLoad.startServer();
    Threads.start(
        factory,
        HttpLoad.CLIENTS,
        unused -> {
          while (true) {
            FibonacciServer.request(server, HttpLoad.CHEAP);
            answered.increment();
          }
        });
    Thread.sleep(HttpLoad.WARM_UP);
    answered.reset();
    Thread.sleep(SECOND.multipliedBy(LAPS.size()));
    double calm = (double) answered.sumThenReset();
    double compiling = 0;
    for (int pass = 0; pass < PASSES; pass++) {
      compiling = sendHogs(factory);
    }
    return List.of((double) answered.sum() / PASSES / calm, compiling);
  }

  private double sendHogs(ThreadFactory factory) throws InterruptedException {
    long before = compilingMillis();
    for (LongSupplier lap : LAPS) {
      factory.newThread(() -> hog(lap)).start();
      Thread.sleep(SECOND);
    }
    return (double) (compilingMillis() - before) / (LAPS.size() * SECOND.toMillis());
  }

  private void hog(LongSupplier lap) {
    for (long end = System.nanoTime() + HOG_TIME.toNanos(); System.nanoTime() - end < 0; ) {
      result.add(lap.getAsLong());
    }
  }

  private static long countWords() {
    Map<String, Integer> counts = new HashMap<>();
    for (int i = 0; i < 2000; i++) {
      counts.merge("word" + i % 97, 1, Integer::sum);
    }
    return counts.size();
  }

  private static long compilingMillis() {
    return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}
