package dev.runnext.internal.hooks;

import dev.runnext.internal.manage.Deadlocks;
import dev.runnext.internal.manage.Resource;
import dev.runnext.internal.manage.ThreadCounts;
import dev.runnext.internal.manage.ThreadInfos;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code ThreadMXBean} count adopted threads as platform threads. The bean still checks its
 * own arguments and switches. No signature here names a type of {@code java.management}, because
 * the agent reads them all at start-up, when that module is unloaded or even absent.
 */
public final class ManagementHooks {
  private ManagementHooks() {}

  public static void beforeOsThreadExits() {
    try {
      ThreadCounts.noteExit();
    } catch (OutOfMemoryError e) {
      // The thread's own clean-up matters more than an exact peak.
    }
  }

  public static int getThreadCount() {
    return ThreadCounts.live();
  }

  public static int getDaemonThreadCount() {
    return ThreadCounts.daemons();
  }

  public static int getPeakThreadCount() {
    return ThreadCounts.peak();
  }

  public static void resetPeakThreadCount() {
    ThreadCounts.resetPeak();
  }

  public static long getTotalStartedThreadCount(long byJvm) {
    return ThreadCounts.started(byJvm);
  }

  public static long[] getAllThreadIds() {
    return ThreadInfos.allIds();
  }

  public static @Nullable Object[] infos(@Nullable Object[] fromJvm, long[] ids, int maxDepth) {
    return infosToDepth(fromJvm, ids, /* monitors= */ false, /* synchronizers= */ false, maxDepth);
  }

  public static @Nullable Object[] infosWithLocks(
      @Nullable Object[] fromJvm, long @Nullable [] ids, boolean monitors, boolean synchronizers) {
    return infosToDepth(fromJvm, ids, monitors, synchronizers, Integer.MAX_VALUE);
  }

  /** As in the JVM, no ids stand for all threads. */
  public static @Nullable Object[] infosToDepth(
      @Nullable Object[] fromJvm,
      long @Nullable [] ids,
      boolean monitors,
      boolean synchronizers,
      int maxDepth) {
    ThreadInfos infos = new ThreadInfos(fromJvm, monitors, synchronizers, maxDepth);
    return ids == null ? infos.all() : infos.of(ids);
  }

  public static @Nullable Object[] allInfos(
      @Nullable Object[] fromJvm, boolean monitors, boolean synchronizers, int maxDepth) {
    return infosToDepth(fromJvm, null, monitors, synchronizers, maxDepth);
  }

  // The rest stand in for the bean's native methods of the same names.

  public static Thread[] findDeadlockedThreads0() {
    return Deadlocks.threads(/* withSynchronizers= */ true);
  }

  public static Thread[] findMonitorDeadlockedThreads0() {
    return Deadlocks.threads(/* withSynchronizers= */ false);
  }

  public static long getThreadTotalCpuTime0(long id) {
    return Resource.CPU_TIME.usedBy(id);
  }

  public static void getThreadTotalCpuTime1(long[] ids, long[] results) {
    Resource.CPU_TIME.usedBy(ids, results);
  }

  public static long getThreadUserCpuTime0(long id) {
    return Resource.USER_TIME.usedBy(id);
  }

  public static void getThreadUserCpuTime1(long[] ids, long[] results) {
    Resource.USER_TIME.usedBy(ids, results);
  }

  public static long getThreadAllocatedMemory0(long id) {
    return Resource.ALLOCATED_BYTES.usedBy(id);
  }

  public static void getThreadAllocatedMemory1(long[] ids, long[] results) {
    Resource.ALLOCATED_BYTES.usedBy(ids, results);
  }
}
