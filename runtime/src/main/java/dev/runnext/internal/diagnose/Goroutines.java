package dev.runnext.internal.diagnose;

import dev.runnext.internal.adopt.AdoptedThreads;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Scheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import jdk.internal.vm.ThreadContainer;
import jdk.internal.vm.ThreadContainers;
import org.jspecify.annotations.Nullable;

/** Finds every G. The scheduler keeps no list of them, since the JDK's containers already do. */
final class Goroutines {
  private Goroutines() {}

  /** In the order of their ids. */
  static List<Goroutine> all(Scheduler scheduler) {
    List<Goroutine> found = new ArrayList<>();
    Deque<ThreadContainer> containers = new ArrayDeque<>(List.of(ThreadContainers.root()));
    while (!containers.isEmpty()) {
      ThreadContainer container = containers.remove();
      container.threads().forEach(thread -> add(Goroutine.of(thread), found));
      container.children().forEach(containers::add);
    }
    if (!areAllTracked()) {
      AdoptedThreads.list().forEach(adoption -> add(Goroutine.of(adoption.hidden), found));
      for (Machine m : scheduler.machines()) {
        add(m.runningGoroutine(), found);
      }
    }
    found.sort(Comparator.comparingLong(Goroutine::id));
    return withoutRepeats(found);
  }

  static boolean areAllTracked() {
    return ThreadContainers.trackAllThreads();
  }

  private static void add(@Nullable Goroutine g, List<Goroutine> found) {
    if (g != null) {
      found.add(g);
    }
  }

  /** A set would take ten times the memory. */
  private static List<Goroutine> withoutRepeats(List<Goroutine> sorted) {
    int kept = 0;
    for (int i = 0; i < sorted.size(); i++) {
      if (kept == 0 || sorted.get(i) != sorted.get(kept - 1)) {
        sorted.set(kept++, sorted.get(i));
      }
    }
    return sorted.subList(0, kept);
  }
}
