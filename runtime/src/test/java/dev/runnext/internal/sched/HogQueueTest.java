package dev.runnext.internal.sched;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HogQueueTest {
  private final HogQueue hogs = new HogQueue();
  private final Map<Goroutine, Long> served = new HashMap<>();

  @Test
  void hogsGetEqualTimeHoweverTheirSlicesAreCut() {
    List<Goroutine> gs = Gs.make(4);
    gs.forEach(g -> hogs.put(g.usage()));
    for (int i = 0; i < 10_000; i++) {
      Goroutine g = hogs.poll();
      run(g, (gs.indexOf(g) * 3 + 1) * Clock.MILLISECOND);
    }
    long first = served.get(gs.getFirst());
    assertThat(gs).allMatch(g -> Math.abs(served.get(g) - first) <= Retaker.SLICE);
  }

  @Test
  void aNewcomerGoesFirstButAStreamOfThemStarvesNobody() {
    List<Goroutine> old = Gs.make(2);
    old.forEach(g -> hogs.put(g.usage()));
    for (int i = 0; i < 20; i++) {
      run(hogs.poll(), Retaker.SLICE);
    }
    int newcomers = 0;
    for (Goroutine newcomer : Gs.make(1000)) {
      hogs.put(newcomer.usage());
      if (old.contains(hogs.poll())) {
        break;
      }
      newcomers++;
      hogs.advance(Retaker.SLICE, 1);
    }
    assertThat(newcomers).isBetween(1, 15);
  }

  private void run(Goroutine g, long nanos) {
    served.merge(g, nanos, Long::sum);
    hogs.charge(g.usage(), nanos);
    hogs.advance(nanos, 1);
    hogs.put(g.usage());
  }
}
