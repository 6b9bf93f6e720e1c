package dev.runnext.internal.sched;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Gives the {@link NetworkPoller} to one thread at a time, and records how it is being used. */
@Contended
final class Network {
  // The state is 0 until a socket has been waited for.
  private static final int FREE = 1;
  private static final int POLLING = 2;
  private static final int BLOCKED = 3;

  private static final AtomicIntegerFieldUpdater<Network> STATE =
      AtomicIntegerFieldUpdater.newUpdater(Network.class, "state");

  private volatile int state;

  /** Published by the first write of the state. */
  private @Nullable NetworkPoller poller;

  /** Written by the thread that has the poller; a hint to others. */
  private int polls;

  void use(NetworkPoller poller) {
    this.poller = poller;
    state = FREE;
  }

  /** Whether sockets are in use, and an event would wake no thread. */
  boolean isUnwatched() {
    int seen = state;
    return seen == FREE || seen == POLLING;
  }

  int polls() {
    return polls;
  }

  /** Wakes the threads whose sockets are ready, unless another thread has the poller. */
  boolean poll() {
    if (state != FREE || !STATE.compareAndSet(this, FREE, POLLING)) {
      return false;
    }
    return dispatch(collect(false));
  }

  /** Takes the poller for {@link #awaitEvents} and then {@link #dispatch}. */
  boolean tryWatch() {
    return state == FREE && STATE.compareAndSet(this, FREE, BLOCKED);
  }

  int awaitEvents() {
    return collect(true);
  }

  /** Wakes the threads for the events collected, and gives the poller up. */
  @DontInline
  boolean dispatch(int events) {
    try {
      Objects.requireNonNull(poller).dispatch(events);
    } finally {
      state = FREE;
    }
    return events > 0;
  }

  @DontInline
  private int collect(boolean block) {
    polls++;
    try {
      return Objects.requireNonNull(poller).poll(block);
    } catch (OutOfMemoryError e) {
      return 0; // from linking the call, so no event was taken
    }
  }
}
