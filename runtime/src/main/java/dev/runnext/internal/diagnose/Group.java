package dev.runnext.internal.diagnose;

import dev.runnext.internal.sched.Goroutine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gs with the same state and the same stack. */
final class Group {
  final Sighting first;
  private final List<String> labels = new ArrayList<>();
  private int size;
  private long shortestWait = Long.MAX_VALUE;
  private long longestWait;

  private record Key(String state, String notes, Stack stack) {}

  private Group(Sighting first) {
    this.first = first;
  }

  /** Largest first. */
  static List<Group> of(List<Goroutine> goroutines) {
    Map<Key, Group> groups = new LinkedHashMap<>();
    for (Goroutine g : goroutines) {
      Sighting seen = Sighting.of(g);
      if (seen != null) {
        Key key = new Key(seen.state(), seen.notes(), seen.stack());
        groups.computeIfAbsent(key, unused -> new Group(seen)).add(seen);
      }
    }
    return groups.values().stream().sorted(Comparator.comparingInt(group -> -group.size)).toList();
  }

  private void add(Sighting seen) {
    if (size++ < Words.NAMED) {
      labels.add(seen.label());
    }
    shortestWait = Math.min(shortestWait, seen.waitedSeconds());
    longestWait = Math.max(longestWait, seen.waitedSeconds());
  }

  /** As in {@code 2 goroutines [sleep, 3 seconds to 2 minutes]: 31, 32}. */
  String heading() {
    String from = shortestWait == 0 ? "up" : Words.waited(shortestWait);
    String to = Words.waited(longestWait);
    String waited = longestWait == 0 ? "" : ", " + (from.equals(to) ? to : from + " to " + to);
    return Words.count(size, "goroutine")
        + (" [" + first.state() + waited + first.notes() + "]: ")
        + Words.some(labels, size);
  }
}
