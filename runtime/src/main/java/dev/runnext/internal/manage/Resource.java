package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.adopt.MainThread;
import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.JvmThreads;
import dev.runnext.internal.jdk.PlatformThreads;
import java.util.HashSet;
import java.util.Set;

/** What a thread uses up, and the bean reports. */
public enum Resource {
  CPU_TIME,
  USER_TIME,
  ALLOCATED_BYTES;

  /** Takes 0 for the caller, and returns -1 for an id that is no live thread's. */
  public long usedBy(long id) {
    Adoption adoption = id == 0 ? Adoption.current() : AdoptedThreads.find(id);
    if (adoption != null) {
      return usedBy(adoption);
    }
    return id != 0 && machineryIds().contains(id) ? -1 : countedByJvm(id);
  }

  public void usedBy(long[] ids, long[] results) {
    Set<Long> machinery = machineryIds();
    for (int i = 0; i < ids.length; i++) {
      Adoption adoption = AdoptedThreads.find(ids[i]);
      if (adoption != null) {
        results[i] = usedBy(adoption);
      } else {
        results[i] = machinery.contains(ids[i]) ? -1 : countedByJvm(ids[i]);
      }
    }
  }

  private long usedBy(Adoption adoption) {
    // Main ran on its own OS thread until it was adopted.
    long before = adoption instanceof MainThread ? countedByJvm(adoption.visible.threadId()) : 0;
    return Math.max(before, 0) + ThreadMeter.of(adoption).read(this);
  }

  long countedByJvm(Thread osThread) {
    return countedByJvm(osThread == Carriers.current() ? 0 : osThread.threadId());
  }

  private long countedByJvm(long id) {
    if (this == ALLOCATED_BYTES) {
      return JvmThreads.allocatedBytes(id);
    }
    return this == CPU_TIME ? JvmThreads.cpuNanos(id) : JvmThreads.userNanos(id);
  }

  private static Set<Long> machineryIds() {
    Set<Long> ids = new HashSet<>();
    for (Thread thread : PlatformThreads.all()) {
      if (AdoptedThreads.isMachinery(thread)) {
        ids.add(thread.threadId());
      }
    }
    return ids;
  }
}
