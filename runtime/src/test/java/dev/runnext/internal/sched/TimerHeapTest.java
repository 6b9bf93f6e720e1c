package dev.runnext.internal.sched;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimerHeapTest {
  private final TimerHeap heap = new TimerHeap();
  private final List<Long> fired = new ArrayList<>();

  @Test
  void timersFireInOrderAndCancelledOnesNever() {
    Random random = new Random(1);
    List<Timer> live = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      live.add(add(heap, random.nextInt(5000)));
      if (random.nextInt(3) == 0) {
        assertThat(live.remove(random.nextInt(live.size())).cancel(false)).isTrue();
      }
    }
    assertThat(heap.size()).isEqualTo(live.size());
    heap.fireDue(2500);
    assertThat(heap.earliest()).isGreaterThan(2500);
    assertThat(fired).allMatch(deadline -> deadline <= 2500);
    heap.fireDue(5000);
    assertThat(fired).isEqualTo(live.stream().map(timer -> timer.deadline).sorted().toList());
    assertThat(heap.earliest()).isEqualTo(Clock.NEVER);
  }

  @Test
  void aRetiredHeapPassesOnItsTimersAndLaterOnes() {
    TimerHeap successor = new TimerHeap();
    add(heap, 3);
    Timer cancelled = add(heap, 2);
    heap.forwardTo(successor);
    add(heap, 1);
    assertThat(cancelled.cancel(false)).isTrue();
    successor.fireDue(3);
    assertThat(fired).containsExactly(1L, 3L);
    assertThat(heap.size()).isZero();
  }

  private Timer add(TimerHeap to, long deadline) {
    Timer timer = new Timer(deadline, () -> fired.add(deadline));
    to.add(timer);
    return timer;
  }
}
