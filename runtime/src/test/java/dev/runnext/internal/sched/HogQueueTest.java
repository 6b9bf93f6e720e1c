package dev.runnext.internal.sched;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HogQueueTest {
  private final HogQueue hogs = new HogQueue();

  @Test
  void hogsGetEqualTimeHoweverTheirSlicesAreCut() {
    List<Goroutine> gs = Gs.make(4);
    gs.forEach(g -> hogs.put(g.usage()));
    for (int i = 0; i < 10_000; i++) {
      Goroutine g = hogs.poll();
      run(g, (gs.indexOf(g) * 3 + 1) * Clock.MILLISECOND);
    }
    long first = gs.getFirst().usage().cpuNanos();
    assertThat(gs).allMatch(g -> Math.abs(g.usage().cpuNanos() - first) <= Retaker.SLICE);
  }

  @Test
  void aNewcomerGoesFirstButAStreamOfThemStarvesNobody() {
    Goroutine old = Gs.make(1).getFirst();
    run(old, 2 * Retaker.SLICE);
    int newcomers = 0;
    for (Goroutine newcomer : Gs.make(1000)) {
      hogs.put(newcomer.usage());
      if (hogs.poll() == old) {
        break;
      }
      newcomers++;
      hogs.advance(Retaker.SLICE, 1);
    }
    assertThat(newcomers).isBetween(1, 10);
  }

  private void run(Goroutine g, long nanos) {
    hogs.charge(g.usage(), nanos);
    hogs.advance(nanos, 1);
    hogs.put(g.usage());
  }
}
