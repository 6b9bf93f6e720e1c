package dev.runnext.internal.sched;

import dev.runnext.internal.jdk.CarrierStack;
import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.JavaLauncher;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.StackSize;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;

/**
 * Locks a G to its M while its stack might fit no other. The JVM crashes if the M that resumes a G
 * lacks room for all the frames that left in one piece. And Ms differ: the C library may give a new
 * thread the stack of one that has ended, at up to four times the size.
 */
final class DeepStacks {
  /** More than the JVM keeps back: by default four guard pages and an 80 KB shadow. */
  private static final long RESERVE =
      Math.max(CarrierStack.keptBack(), 96 << 10) + (32 << 10) + 8L * Carriers.pageSize();

  static final long STACK_SIZE =
      StackSize.of(JavaLauncher.jvmArguments(), System.getProperty("os.arch", ""));

  /** What fits every M. A quarter does even in the smallest stack that the JVM allows. */
  private static final long SAFE_BYTES = Math.max(STACK_SIZE - RESERVE, STACK_SIZE / 4);

  private DeepStacks() {}

  /**
   * Call on the M, as it starts. A G asks for room before it yields, but the JVM unmounts it for a
   * monitor at any depth, and resumes it on the spot if the monitor has come free meanwhile.
   */
  static void prepare(Machine m) {
    m.hasLargeStack = CarrierStack.size() > STACK_SIZE + Carriers.pageSize(); // past rounding
    if (!Release.CURRENT.monitorsPin()) {
      CarrierStack.makeRoomToResume();
    }
  }

  /** Call after a run, before the G can be queued. */
  static void review(Machine m, Goroutine g) {
    long bytes = VirtualThreads.lastFrozenBytes(g.thread);
    // After a resumption on the spot, the largest piece need not be the last.
    if (m.keepsDeepStack || m.hasLargeStack || isSampled(m, g, bytes)) {
      bytes = VirtualThreads.frozenStackBytes(g.thread);
    }
    boolean deep = bytes > SAFE_BYTES;
    if (deep != m.keepsDeepStack) {
      m.keepsDeepStack = deep;
      m.pinsSpentStack = false; // a G that has ended takes its pin along
      ThreadLocking.update(m, g);
    }
  }

  /** Finds an adopted thread whose stack grows in small pieces, for {@link SpentStacks}. */
  private static boolean isSampled(Machine m, Goroutine g, long bytes) {
    m.bytesUntilSample -= (int) bytes;
    if (m.bytesUntilSample > 0) {
      return false;
    }
    // Up to 128 KB, and irregular, or Gs that take turns could hide one of them.
    m.bytesUntilSample = (m.runs * 0x9E3779B9) >>> 15;
    return ThreadLink.ofRunning(g.thread) != null;
  }
}
