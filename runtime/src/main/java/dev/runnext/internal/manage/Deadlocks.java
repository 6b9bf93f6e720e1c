package dev.runnext.internal.manage;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.adopt.Adoption;
import dev.runnext.internal.jdk.JvmThreads;
import dev.runnext.internal.jdk.Locks;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Goroutine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds cycles of threads, adopted or not, that each wait for a lock of the next. The JVM's own
 * search stops every thread but skips virtual ones. This one stops none, so views taken at
 * different moments may form a cycle that never was, and each cycle has to be confirmed.
 */
public final class Deadlocks {
  private static final boolean JVM_COUNTS_WAITS =
      ModuleLayer.boot().findModule("java.management").isPresent();

  private Deadlocks() {}

  public static Thread[] threads(boolean withSynchronizers) {
    List<Thread> threads = new ArrayList<>();
    for (List<ThreadView> cycle : find(withSynchronizers)) {
      for (ThreadView member : cycle) {
        threads.add(member.thread);
      }
    }
    return threads.toArray(new Thread[0]);
  }

  /** The cycles among the platform threads and these virtual ones, each in its order of waiting. */
  public static List<List<Thread>> including(List<Thread> virtualThreads) {
    List<Thread> threads = new ArrayList<>(Arrays.asList(AdoptedThreads.platformThreads()));
    threads.addAll(virtualThreads);
    return find(threads, /* withSynchronizers= */ true).stream()
        .map(cycle -> cycle.stream().map(member -> member.thread).toList())
        .toList();
  }

  /** In each cycle, a thread waits for the one after it. */
  static List<List<ThreadView>> find(boolean withSynchronizers) {
    return find(Arrays.asList(AdoptedThreads.platformThreads()), withSynchronizers);
  }

  /** The views of these threads that only seem to be in a deadlock. */
  static Set<ThreadView> inFalseCycles(Survey survey, List<Thread> threads) {
    Set<ThreadView> members = new HashSet<>();
    for (List<ThreadView> cycle : cyclesAmong(survey, threads, /* withSynchronizers= */ true)) {
      if (confirm(cycle, /* withSynchronizers= */ true).isEmpty()) {
        members.addAll(cycle);
      }
    }
    return members;
  }

  private static List<List<ThreadView>> find(List<Thread> threads, boolean withSynchronizers) {
    List<Thread> waiters = new ArrayList<>();
    for (Thread thread : threads) {
      if (isAcquiring(thread, withSynchronizers)) {
        waiters.add(thread);
      }
    }
    List<List<ThreadView>> confirmed = new ArrayList<>();
    for (List<ThreadView> suspected : cyclesAmong(new Survey(), waiters, withSynchronizers)) {
      confirmed.addAll(confirm(suspected, withSynchronizers));
    }
    return confirmed;
  }

  /** Spares most threads a stack walk. It avoids {@code getState}, which a class may override. */
  private static boolean isAcquiring(Thread thread, boolean withSynchronizers) {
    Adoption adoption = Adoption.of(thread);
    return adoption == null
        || adoption.state() == Thread.State.BLOCKED
        || (withSynchronizers && Locks.owner(LockSupport.getBlocker(thread)) != null);
  }

  /**
   * A thread that waits in two views, and has begun no new wait, waited all the time between them.
   * If that holds for every member, they all waited at once while the owners were being read.
   */
  private static List<List<ThreadView>> confirm(
      List<ThreadView> suspected, boolean withSynchronizers) {
    List<Thread> members = new ArrayList<>();
    for (ThreadView view : suspected) {
      members.add(view.thread);
    }
    List<Long> before = progressOf(members);
    List<List<ThreadView>> cycles = cyclesAmong(new Survey(), members, withSynchronizers);
    for (List<ThreadView> cycle : cycles) {
      for (ThreadView first : cycle) {
        ThreadView second = ThreadView.of(first.thread, /* withMonitors= */ true);
        if (second == null
            || second.state != first.state
            || second.lock != first.lock
            || second.lockOwner != first.lockOwner) {
          return List.of();
        }
      }
    }
    return before.equals(progressOf(members)) ? cycles : List.of();
  }

  /** Counts that change when one of the threads begins a new wait, unmounted or on its M. */
  private static List<Long> progressOf(List<Thread> threads) {
    List<Long> counts = new ArrayList<>();
    for (Thread thread : threads) {
      Goroutine g = Goroutine.of(ThreadLink.running(thread));
      counts.add(g == null ? 0 : ThreadMeter.of(g).runs());
      if (JVM_COUNTS_WAITS) {
        Thread onTheOs = g == null ? thread : VirtualThreads.carrier(g.thread());
        counts.add(onTheOs == null ? -1 : JvmThreads.waits(onTheOs.threadId()));
      }
    }
    return counts;
  }

  private static List<List<ThreadView>> cyclesAmong(
      Survey survey, List<Thread> threads, boolean withSynchronizers) {
    Set<Long> unvisited = new HashSet<>();
    for (Thread thread : threads) {
      ThreadView view = survey.view(thread);
      if (view != null && (view.isBlocked() || (withSynchronizers && view.isParked()))) {
        unvisited.add(thread.threadId());
      }
    }
    List<List<ThreadView>> cycles = new ArrayList<>();
    for (Thread start : threads) {
      List<ThreadView> path = new ArrayList<>();
      Thread next = start;
      while (next != null && unvisited.remove(next.threadId())) {
        ThreadView view = survey.view(next);
        path.add(view);
        next = view == null ? null : survey.knownOwner(view);
      }
      addCycle(path, next, cycles);
    }
    return cycles;
  }

  /** A path that ends at one of its own threads is a cycle from that thread on. */
  private static void addCycle(
      List<ThreadView> path, @Nullable Thread end, List<List<ThreadView>> cycles) {
    for (int i = 0; i < path.size(); i++) {
      if (path.get(i).thread == end) {
        cycles.add(path.subList(i, path.size()));
      }
    }
  }
}
