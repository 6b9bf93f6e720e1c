package dev.runnext.internal.trace;

import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import dev.runnext.internal.sched.Probe;

/** Writes the scheduler's events to a buffer, with threads under the ids the application sees. */
final class EventProbe implements Probe {
  /** Ids are consecutive, so this many threads can take turns without repeating their names. */
  private static final int REMEMBERED_NAMES = 1 << 15;

  private final EventBuffer buffer;

  /** Whether its events tell how things stood when the recording began. */
  private final boolean backdated;

  /** Which names are in the buffer. A race only repeats one. */
  private final long[] named = new long[REMEMBERED_NAMES];

  // By ordinal, since a switch on an enum would initialise a class inside the scheduler.
  private final int[] stopKinds = new int[Stop.values().length];
  private final int[] handoffKinds = new int[Handoff.values().length];

  EventProbe(EventBuffer buffer, boolean backdated) {
    this.buffer = buffer;
    this.backdated = backdated;
    for (Stop why : Stop.values()) {
      stopKinds[why.ordinal()] =
          switch (why) {
            case PREEMPTED -> Format.PREEMPTED;
            case YIELDED -> Format.YIELDED;
            case BLOCKED -> Format.BLOCKED;
            case EXITED -> Format.EXITED;
          };
    }
    for (Handoff why : Handoff.values()) {
      handoffKinds[why.ordinal()] =
          switch (why) {
            case SYSCALL -> Format.SYSCALL;
            case PINNED_PARK, PINNED_MONITOR -> Format.PINNED;
            case CANNOT_YIELD, UNANSWERED -> Format.UNPREEMPTED;
            case LEFT_SCHEDULER -> Format.LEFT_SCHEDULER;
          };
    }
  }

  @Override
  public void runnable(Goroutine g) {
    long now = now();
    Thread caller = Thread.currentThread();
    long waker;
    if (caller instanceof Machine m) {
      waker = m.isPolling() ? Format.BY_NETWORK : Format.BY_SCHEDULER;
    } else {
      waker = identify(caller, now);
    }
    buffer.add(now, Format.RUNNABLE, identify(g.thread(), now), waker);
  }

  @Override
  public void running(Goroutine g, int processor) {
    add(Format.RUNNING, g, processor);
  }

  @Override
  public void stopped(Goroutine g, int processor, Stop why) {
    add(stopKinds[why.ordinal()], g, processor);
  }

  @Override
  public void handedOff(Goroutine g, int processor, Handoff why) {
    add(handoffKinds[why.ordinal()], g, processor);
  }

  @Override
  public void stole(int thief, int victim, int goroutines) {
    buffer.add(now(), Format.STOLE, thief, (long) goroutines << Integer.SIZE | victim);
  }

  private void add(int kind, Goroutine g, int processor) {
    long now = now();
    buffer.add(now, kind, identify(g.thread(), now), processor);
  }

  private long now() {
    return backdated ? 0 : buffer.now();
  }

  /** Returns the thread's id, having recorded its name if that is new. */
  private long identify(Thread running, long now) {
    Thread thread = ThreadLink.visible(running);
    long id = thread.threadId();
    String name = thread.getName();
    if (!name.isEmpty()) {
      int index = (int) id & (REMEMBERED_NAMES - 1);
      long key = (id << Integer.SIZE) + name.hashCode();
      if (named[index] != key) {
        named[index] = key;
        buffer.addName(now, id, name);
      }
    }
    return id;
  }
}
