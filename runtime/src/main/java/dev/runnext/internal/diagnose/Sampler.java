package dev.runnext.internal.diagnose;

import static dev.runnext.internal.sched.Clock.MILLISECOND;

import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Probe;
import dev.runnext.internal.sched.Scheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the Ms about 100 times a second, and takes the stacks of hogs and of blocked calls. It
 * samples time rather than events, so that a call which blocked before it began is found too.
 */
final class Sampler implements Probe {
  private static final long MEAN_PERIOD = 10 * MILLISECOND;

  /** Of each kind, in one round. Those that are picked stand for the rest. */
  private static final int STACKS_PER_ROUND = 4;

  /** By then sysmon has asked a G without a P to yield several times. */
  private static final long STUBBORN_AFTER = 50 * MILLISECOND;

  private static final int MARKS = 4096;

  final Findings hogs = new Findings(1);
  final Findings unpreemptable = new Findings(1);
  final Findings blockedCalls = new Findings(2);

  private final Scheduler scheduler;
  private final Random random = new Random();

  // The ids of Gs that were preempted, or could not yield, and have not blocked since. They are
  // hashed without chains, since a probe cannot allocate: a collision loses a hint.
  private final AtomicLongArray preempted = new AtomicLongArray(MARKS);
  private final AtomicLongArray refused = new AtomicLongArray(MARKS);

  private Map<Machine, Run> runs = new HashMap<>();

  /** One run of a G on an M, and when that was last seen with a P or blocked. */
  private record Run(Machine machine, int number, Goroutine goroutine, long orderlyAt) {}

  Sampler(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  @Override
  public void stopped(Goroutine g, int processor, Stop why) {
    mark(preempted, g, why == Stop.PREEMPTED);
    mark(refused, g, false);
  }

  @Override
  public void handedOff(Goroutine g, int processor, Handoff why) {
    mark(refused, g, why == Handoff.CANNOT_YIELD);
  }

  /** Samples on the calling thread until the {@link Clock} reaches the deadline. */
  void sampleUntil(long deadline) throws InterruptedException {
    // Links the probe's VarHandle calls here, where loading a class is safe.
    preempted.lazySet(0, 0);
    isMarked(preempted, 0);
    scheduler.probes.add(this);
    try {
      for (long last = Clock.now(), now; last < deadline; last = now) {
        // A fixed period would keep step with the time slices.
        TimeUnit.NANOSECONDS.sleep(MEAN_PERIOD / 2 + random.nextLong(MEAN_PERIOD));
        now = Clock.now();
        try {
          round(now, now - last);
        } catch (OutOfMemoryError e) {
          // This round is lost; the next may fit.
        }
      }
    } finally {
      scheduler.probes.remove(this);
    }
  }

  /** The findings are guarded by this object's monitor. */
  private synchronized void round(long now, long elapsed) {
    Map<Machine, Run> current = new HashMap<>();
    List<Run> hogging = new ArrayList<>();
    List<Run> blocked = new ArrayList<>();
    for (Machine m : scheduler.machines()) {
      Goroutine g = m.runningGoroutine();
      if (g == null || g.isQueuedInPlace()) {
        continue;
      }
      Run before = runs.get(m);
      before = before != null && before.number == m.runs() ? before : null;
      boolean orderly = before == null || m.hasProcessor() || isBlocked(m);
      Run run = orderly ? new Run(m, m.runs(), g, now) : before;
      current.put(m, run);
      if (isBlocked(m)) {
        if (!m.hasProcessor()) {
          blocked.add(run);
        }
      } else if (before != null || isMarked(preempted, g.id())) {
        hogging.add(run);
      }
    }
    runs = current;
    pick(hogging, elapsed, (run, nanos) -> noteHog(run, nanos, now));
    pick(blocked, elapsed, this::noteBlocked);
  }

  private void pick(List<Run> candidates, long elapsed, ObjLongConsumer<Run> note) {
    Collections.shuffle(candidates, random);
    int picked = Math.min(candidates.size(), STACKS_PER_ROUND);
    for (Run run : candidates.subList(0, picked)) {
      note.accept(run, elapsed * candidates.size() / picked);
    }
  }

  private void noteHog(Run run, long nanos, long now) {
    Sighting seen = Sighting.of(run.goroutine);
    if (seen == null || seen.status() == Sighting.Status.WAITING || seen.stack().isEmpty()) {
      return;
    }
    hogs.add(seen, "", nanos);
    boolean stubborn = now - run.orderlyAt >= STUBBORN_AFTER;
    String why = stubborn ? whyNotPreempted(seen) : null;
    if (why != null) {
      unpreemptable.add(seen, why, nanos);
    }
  }

  /** Null if nothing is in the way: sysmon lets a G run on without a P while others are idle. */
  private @Nullable String whyNotPreempted(Sighting seen) {
    List<StackTraceElement> frames = seen.stack().frames();
    for (StackTraceElement frame : frames) {
      if (frame.getMethodName().equals("<clinit>")) {
        return "it is initialising the class " + frame.getClassName();
      }
    }
    if (isMarked(refused, seen.goroutine().id())) {
      return "it cannot unmount, because its stack has a native frame or is very deep";
    }
    String unchecked = LeftAlone.whyUnchecked(seen.stack().path().get(0).getClassName());
    if (unchecked != null) {
      return "its class " + unchecked;
    }
    String call = seen.stack().libraryCall();
    return call == null ? null : "it is inside " + call + ", and most of the JDK has no checks";
  }

  private void noteBlocked(Run run, long nanos) {
    int call = run.machine.calls();
    Sighting seen = Sighting.of(run.goroutine);
    if (seen == null || call != run.machine.calls() || !isBlocked(run.machine)) {
      return; // the stack may be from after the call
    }
    String callee = seen.stack().libraryCall();
    if (seen.status() == Sighting.Status.SYSCALL) {
      blockedCalls.add(seen, callee == null ? "a native call" : callee, nanos);
    } else if (seen.status() == Sighting.Status.WAITING) {
      blockedCalls.add(seen, seen.state() + ", while pinned to its thread", nanos);
    }
  }

  private static boolean isBlocked(Machine m) {
    return m.isInSyscall() || m.getState() != Thread.State.RUNNABLE;
  }

  private static void mark(AtomicLongArray marks, Goroutine g, boolean value) {
    long id = g.id();
    if (isMarked(marks, id) != value) {
      marks.lazySet((int) (id % MARKS), value ? id : 0);
    }
  }

  private static boolean isMarked(AtomicLongArray marks, long id) {
    return marks.get((int) (id % MARKS)) == id;
  }
}
