package dev.runnext.internal.sched;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Gs that are only ever queued, and the parts to queue them in. */
final class Gs {
  private Gs() {}

  static List<Goroutine> make(int count) {
    List<Goroutine> gs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      gs.add(new Goroutine(null, null));
    }
    return gs;
  }

  /** It starts no thread. */
  static Scheduler scheduler(int gomaxprocs) {
    return new Scheduler(gomaxprocs, Integer.MAX_VALUE, false, null, null);
  }

  static Machine machineHoldingAProcessor(Scheduler scheduler) {
    Machine m = new Machine(scheduler, 1);
    m.offer(scheduler.idle.takeProcessor());
    m.acceptOffer(/* asSpinner= */ false);
    return m;
  }

  static List<Goroutine> drain(Supplier<Goroutine> queue) {
    List<Goroutine> taken = new ArrayList<>();
    for (Goroutine g = queue.get(); g != null; g = queue.get()) {
      taken.add(g);
    }
    return taken;
  }
}
