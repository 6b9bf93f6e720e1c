package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.ServiceThreads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The live adopted threads, and the list of platform threads as the application should see it. */
public final class AdoptedThreads {
  private static final Map<Long, Adoption> LIVE = new ConcurrentHashMap<>();

  /** The JVM lists threads oldest first. */
  private static final Comparator<Thread> BY_ID =
      new Comparator<>() {
        @Override
        public int compare(Thread left, Thread right) {
          return Long.compare(left.threadId(), right.threadId());
        }
      };

  private AdoptedThreads() {}

  static void add(Adoption adoption) {
    LIVE.put(adoption.visible.threadId(), adoption);
  }

  static void remove(Adoption adoption) {
    LIVE.remove(adoption.visible.threadId());
  }

  public static @Nullable Adoption find(long threadId) {
    return LIVE.get(threadId);
  }

  /** Each looks at its permit, and waits again if it has none. */
  public static void wakeAll() {
    for (Adoption adoption : LIVE.values()) {
      VirtualThreads.unpark(adoption.hidden);
    }
  }

  public static int count() {
    return LIVE.size();
  }

  public static List<Adoption> list() {
    return new ArrayList<>(LIVE.values());
  }

  /** The JVM's threads and the adopted ones, without those that only the agent brings about. */
  public static Thread[] platformThreads() {
    List<Thread> threads = new ArrayList<>();
    for (Thread thread : PlatformThreads.all()) {
      if (!isMachinery(thread)) {
        threads.add(thread);
      }
    }
    for (Adoption adoption : LIVE.values()) {
      if (adoption instanceof StartedThread && adoption.visible.isAlive()) {
        threads.add(adoption.visible);
      }
    }
    threads.sort(BY_ID);
    return threads.toArray(new Thread[0]);
  }

  public static boolean isMachinery(Thread thread) {
    return ServiceThreads.includes(thread)
        || (PlatformThreads.isJdkService(thread)
            && thread.getName().equals("VirtualThread-unblocker"));
  }
}
