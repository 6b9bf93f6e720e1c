package dev.runnext.tests.harness;

import static dev.runnext.tests.harness.Goroutines.goMany;

import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Tells preemption from retaking. Either lets every hog start, but a hog that is not preempted
 * keeps its M, so the number of Ms shows which took place.
 */
public final class Hogs {
  public static final int COUNT = 2 * Machines.FEW;

  private Hogs() {}

  /**
   * Repeats the work for ever on {@link #COUNT} goroutines, and counts the Ms once all have run.
   * Its classes must be loaded already: a goroutine that waits for a class keeps its M too.
   */
  public static int machinesToRun(Action work) throws Exception {
    // The first loads the classes that starting a hog needs.
    start(1, work);
    start(COUNT - 1, work);
    return Machines.count();
  }

  /** Returns once all have begun to repeat the work. */
  public static List<Thread> start(int count, Action work) throws InterruptedException {
    CountDownLatch started = new CountDownLatch(count);
    List<Thread> hogs =
        goMany(
            count,
            unused -> {
              started.countDown();
              while (true) {
                work.run();
              }
            });
    started.await();
    return hogs;
  }
}
