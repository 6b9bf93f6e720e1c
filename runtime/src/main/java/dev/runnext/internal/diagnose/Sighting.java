package dev.runnext.internal.diagnose;

import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Machine;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One G at one moment. Taking it stops only that G, and needs no P.
 *
 * @param state the wait reason if it waits, or else the name of its status
 * @param machine the M that it is mounted on
 */
record Sighting(
    Goroutine goroutine,
    Status status,
    String state,
    long waitedSeconds,
    @Nullable Machine machine,
    @Nullable Machine lockedTo,
    Stack stack) {

  private static final int MAX_LOOKS = 3;

  /** With Go's codes. */
  enum Status {
    RUNNABLE(1, "runnable"),
    RUNNING(2, "running"),
    SYSCALL(3, "syscall"),
    WAITING(4, "waiting");

    final int code;
    final String text;

    Status(int code, String text) {
      this.code = code;
      this.text = text;
    }
  }

  /**
   * Returns null if it has ended. The JVM's own thread snapshot would be atomic, but it can walk a
   * stack that is being mounted. So this looks again if the state changed around the stack trace.
   */
  static @Nullable Sighting of(Goroutine g) {
    Thread thread = g.thread();
    Thread.State state = thread.getState();
    for (int looks = 1; state != Thread.State.TERMINATED; looks++) {
      Machine m = VirtualThreads.carrier(thread) instanceof Machine carrier ? carrier : null;
      Status status = status(g, state, m);
      long waited = status == Status.WAITING ? g.waitedSeconds() : 0;
      Object blocker = LockSupport.getBlocker(ThreadLink.visible(thread));
      Stack stack = Stack.of(thread.getStackTrace());
      Thread.State after = thread.getState();
      if (after == state || looks == MAX_LOOKS) {
        String text =
            status == Status.WAITING ? WaitReasons.of(state, blocker, stack) : status.text;
        return new Sighting(g, status, text, waited, m, g.lockedMachine(), stack);
      }
      state = after;
    }
    return null;
  }

  static Status status(Goroutine g, Thread.State state, @Nullable Machine m) {
    if (g.isQueuedInPlace()) {
      return Status.RUNNABLE;
    }
    if (state != Thread.State.RUNNABLE && state != Thread.State.NEW) {
      return Status.WAITING;
    }
    if (m == null) {
      return Status.RUNNABLE;
    }
    return m.isInSyscall() ? Status.SYSCALL : Status.RUNNING;
  }

  /** What follows the state and the time in a heading. */
  String notes() {
    if (lockedTo != null) {
      return ", locked to thread";
    }
    return status == Status.WAITING && machine != null ? ", pinned" : "";
  }

  /** Its id, and its name if it has one. */
  String label() {
    return Words.label(ThreadLink.visible(goroutine.thread()));
  }
}
