package dev.runnext.internal.sched;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests for jcstress. A model checker takes every access to be ordered; real CPUs do not. */
public final class Orderings {
  private Orderings() {}

  private static Spinners oneSpinner() {
    Spinners spinners = new Spinners(null);
    spinners.increment();
    return spinners;
  }

  /** A thief sees the slot, and what the owner wrote to the G before it queued it. */
  @JCStressTest
  @Outcome(id = "-1", expect = ACCEPTABLE, desc = "Too early")
  @Outcome(id = "7", expect = ACCEPTABLE, desc = "Stolen whole")
  @State
  public static class Publication {
    private final LocalRunQueue owner = new LocalRunQueue(2, null);
    private final LocalRunQueue thief = new LocalRunQueue(2, null);
    private final Goroutine g = new Goroutine(null, null);

    @Actor
    public void put() {
      g.stamp = 7;
      owner.put(g);
    }

    @Actor
    public void steal(I_Result result) {
      Goroutine stolen = thief.stealHalf(owner);
      result.r1 = stolen == null ? -1 : stolen.stamp;
    }
  }

  /**
   * A waker queues and then looks for a spinner, while the last spinner quits and then looks at the
   * queue. Each writes one place and reads another, which even x86 reorders without a fence.
   */
  @JCStressTest
  @Outcome(id = "1, 0", expect = FORBIDDEN, desc = "Each relies on the other")
  @Outcome(expect = ACCEPTABLE)
  @State
  public static class WakeUp {
    private final LocalRunQueue queue = new LocalRunQueue(2, null);
    private final Spinners spinners = oneSpinner();
    private final Goroutine g = new Goroutine(null, null);

    @Actor
    public void wake(II_Result result) {
      queue.put(g);
      result.r1 = spinners.count();
    }

    @Actor
    public void spin(II_Result result) {
      spinners.decrement();
      result.r2 = queue.isEmpty() ? 0 : 1;
    }
  }

  /** The same between an M that sets a timer and one that is about to watch the timers. */
  @JCStressTest
  @Outcome(id = "1, 0", expect = FORBIDDEN, desc = "Each relies on the other")
  @Outcome(expect = ACCEPTABLE)
  @State
  public static class TimerWatch {
    private final TimerHeap heap = new TimerHeap();
    private final Spinners spinners = oneSpinner();
    private final Timer timer = new Timer(1, () -> {});

    @Actor
    public void add(II_Result result) {
      heap.add(timer);
      result.r1 = spinners.count();
    }

    @Actor
    public void watch(II_Result result) {
      spinners.decrement();
      result.r2 = heap.earliest() == Clock.NEVER ? 0 : 1;
    }
  }
}
