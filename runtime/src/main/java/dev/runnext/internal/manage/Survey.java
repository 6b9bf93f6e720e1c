package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.jdk.Locks;
import dev.runnext.internal.jdk.Release;
import dev.runnext.internal.jdk.ThreadSnapshot.HeldMonitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that one query has looked at, each once, and the locks that they hold. The threads
 * run on meanwhile, so two views are not of the same moment.
 */
final class Survey {
  private final Map<Long, @Nullable ThreadView> views = new HashMap<>();
  private final IdentityHashMap<Object, Thread> monitorOwners = new IdentityHashMap<>();
  private @Nullable Iterator<Thread> unsearched;
  private @Nullable Map<Long, List<Object>> synchronizers;

  /** A thread that is running may come without its monitors. */
  @Nullable ThreadView view(Thread thread) {
    return view(thread, /* withMonitors= */ false);
  }

  @Nullable ThreadView view(Thread thread, boolean withMonitors) {
    ThreadView known = views.get(thread.threadId());
    if (!views.containsKey(thread.threadId())
        || (withMonitors && known != null && !known.complete)) {
      ThreadView view = ThreadView.of(thread, withMonitors);
      views.put(thread.threadId(), view);
      for (HeldMonitor held : view == null ? List.<HeldMonitor>of() : view.monitors) {
        monitorOwners.put(held.monitor(), thread);
      }
    }
    return views.get(thread.threadId());
  }

  /** The owner of the waiter's lock, if that is a synchronizer or its owner has been viewed. */
  @Nullable Thread knownOwner(ThreadView waiter) {
    if (waiter.lock == null) {
      return null;
    }
    return waiter.isParked() || waiter.lockOwner != null
        ? waiter.lockOwner
        : monitorOwners.get(waiter.lock);
  }

  /**
   * Only stacks tell who owns a monitor. That search is made for a blocked thread, and not for one
   * in {@code Object.wait}, whose monitor is nearly always free.
   */
  @Nullable Thread findOwner(ThreadView waiter) {
    if (waiter.isBlocked() && waiter.lock != null && !Release.CURRENT.monitorsPin()) {
      if (unsearched == null) {
        unsearched = Arrays.asList(AdoptedThreads.platformThreads()).iterator();
      }
      while (!monitorOwners.containsKey(waiter.lock) && unsearched.hasNext()) {
        view(unsearched.next(), /* withMonitors= */ true);
      }
    }
    return knownOwner(waiter);
  }

  /** Those of the thread's synchronizers that some thread waits for. The rest need a heap walk. */
  List<Object> contendedSynchronizers(Thread owner) {
    if (synchronizers == null) {
      synchronizers = synchronizersByOwner();
    }
    return synchronizers.getOrDefault(owner.threadId(), List.of());
  }

  private static Map<Long, List<Object>> synchronizersByOwner() {
    Map<Long, List<Object>> byOwner = new HashMap<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Thread waiter : AdoptedThreads.platformThreads()) {
      Object lock = LockSupport.getBlocker(waiter);
      Thread owner = Locks.owner(lock);
      if (owner != null && seen.add(lock)) {
        byOwner.computeIfAbsent(owner.threadId(), id -> new ArrayList<>()).add(lock);
      }
    }
    return byOwner;
  }
}
