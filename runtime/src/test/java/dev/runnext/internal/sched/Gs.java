package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gs that are only ever queued. */
final class Gs {
  private Gs() {}

  static List<Goroutine> make(int count) {
    return Stream.generate(() -> new Goroutine(null, null)).limit(count).toList();
  }

  static List<Goroutine> drain(Supplier<Goroutine> queue) {
    List<Goroutine> taken = new ArrayList<>();
    for (Goroutine g = queue.get(); g != null; g = queue.get()) {
      taken.add(g);
    }
    return taken;
  }
}
