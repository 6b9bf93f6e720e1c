package dev.runnext;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel's waiting senders or receivers, oldest first. The channel's lock guards it. */
final class WaitQueue {
  private @Nullable Waiter first;
  private @Nullable Waiter last;

  boolean isEmpty() {
    return first == null;
  }

  Waiter add(Waiter waiter) {
    waiter.previous = last;
    if (last == null) {
      first = waiter;
    } else {
      last.next = waiter;
    }
    last = waiter;
    return waiter;
  }

  /** Takes the oldest waiter, discarding the records of selects that are already decided. */
  @Nullable Waiter claimFirst() {
    for (Waiter waiter = first; waiter != null; waiter = first) {
      remove(waiter);
      if (waiter.claim()) {
        return waiter;
      }
    }
    return null;
  }

  /** Does nothing if the waiter has left the queue already. */
  void remove(Waiter waiter) {
    Waiter previous = waiter.previous;
    Waiter next = waiter.next;
    if (previous != null) {
      previous.next = next;
    } else if (first == waiter) {
      first = next;
    } else {
      return;
    }
    if (next == null) {
      last = previous;
    } else {
      next.previous = previous;
    }
    waiter.previous = null;
    waiter.next = null;
  }

  int size() {
    int size = 0;
    for (Waiter waiter = first; waiter != null; waiter = waiter.next) {
      size++;
    }
    return size;
  }

  List<Waiter> toList() {
    List<Waiter> waiters = new ArrayList<>();
    for (Waiter waiter = first; waiter != null; waiter = waiter.next) {
      waiters.add(waiter);
    }
    return waiters;
  }
}
