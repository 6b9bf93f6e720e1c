package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Fibonacci;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Pure computation. Each call does a fixed amount, enough to outlast several time slices. */
public final class Kernels {
  /** Small enough for the data to stay in cache. */
  private static final int LENGTH = 2048;

  private Kernels() {}

  public static long vectorised() {
    int[] source = IntStream.range(0, LENGTH).toArray();
    int[] target = new int[LENGTH];
    for (int call = 0; call < 200_000; call++) {
      addScaled(target, source, call);
    }
    return Arrays.hashCode(target);
  }

  private static void addScaled(int[] target, int[] source, int scale) {
    for (int i = 0; i < target.length; i++) {
      target[i] += source[i] * scale;
    }
  }

  public static long iterator() {
    List<Integer> list = new ArrayList<>(IntStream.range(0, LENGTH).boxed().toList());
    long total = 0;
    for (int call = 0; call < 40_000; call++) {
      total += sum(list, call);
    }
    return total;
  }

  private static long sum(List<Integer> list, int mask) {
    long sum = 0;
    for (int x : list) {
      sum += x ^ mask;
    }
    return sum;
  }

  public static long recursive() {
    return Fibonacci.of(36);
  }
}
