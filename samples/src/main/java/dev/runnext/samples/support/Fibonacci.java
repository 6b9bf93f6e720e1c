package dev.runnext.samples.support;

/** Computation with calls but no loop. */
public final class Fibonacci {
  private Fibonacci() {}

  public static long of(int n) {
    return n < 2 ? n : of(n - 1) + of(n - 2);
  }
}
