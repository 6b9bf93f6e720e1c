package dev.runnext.tests.adoption;

import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;

/** Configures the JDK first thing in main, which works only if the agent has not used it yet. */
final class CommonPoolMain {
  private CommonPoolMain() {}

  public static void main(String[] args) {
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
    System.out.print(ForkJoinPool.getCommonPoolParallelism() + " ");
    System.out.print(new Thread().getName() + " ");
    System.out.print(Executors.defaultThreadFactory().newThread(() -> {}).getName());
  }
}
