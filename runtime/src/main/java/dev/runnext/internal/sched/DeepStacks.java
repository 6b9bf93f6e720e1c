package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.JavaLauncher;
import dev.runnext.internal.jdk.StackSize;
import dev.runnext.internal.jdk.VirtualThreads;

/**
 * Keeps the JVM from crashing as it resumes a G whose stack was all but full: it wants room for all
 * the frames that left in one piece, and a little more. A yield or a park tests its {@link
 * Headroom} first, but on a monitor the JVM unmounts a G unasked. Such a G gets an M with a larger
 * stack, and keeps it for life, so that no other G can grow a stack that fits only there.
 */
final class DeepStacks {
  private static final long USUAL_SIZE =
      StackSize.of(JavaLauncher.jvmArguments(), System.getProperty("os.arch", ""));

  /** More than the JVM keeps back: four guard pages and an 80 KB shadow, on any page size. */
  private static final long RESERVE = (128 << 10) + 8L * Carriers.pageSize();

  /** What the G may add before it has to move again. */
  private static final long STEP = 64 << 10;

  private DeepStacks() {}

  /** The most that a G may take off an M with this stack size, 0 being the usual one. */
  static long safeBytes(long stackSize) {
    long size = stackSize == 0 ? USUAL_SIZE : stackSize;
    return Math.max(size - RESERVE, size / 4);
  }

  /** Call after a run, before the G can be queued. One that locked its OS thread must stay. */
  static void moveIfTooDeep(Machine m, Goroutine g) {
    if (VirtualThreads.hasLeftForMonitor(g.thread) && m.lockCount == 0) {
      long bytes = VirtualThreads.lastFrozenBytes(g.thread);
      if (bytes > m.safeStackBytes) {
        m.scheduler.machines.startFor(g, bytes + RESERVE + STEP);
      }
    }
  }
}
