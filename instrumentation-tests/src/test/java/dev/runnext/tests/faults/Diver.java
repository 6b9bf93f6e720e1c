package dev.runnext.tests.faults;

import dev.runnext.tests.harness.Action;
import java.util.concurrent.locks.LockSupport;

/** Makes a call from each of the deepest frames that the stack has room for. */
final class Diver {
  private final Action call;
  private int wanted;
  private int fitted;

  Diver(Action call) {
    this.call = call;
  }

  /** Overflows the stack so many times, and returns how many calls have fitted on the way back. */
  int dive(int dives, int callsPerDive) throws Exception {
    for (int i = 0; i < dives; i++) {
      wanted += callsPerDive;
      descend(0);
    }
    return fitted;
  }

  private void descend(int depth) throws Exception {
    if (depth == 100) {
      // Takes the interpreted frames off the stack. With those, a full one cannot unmount.
      LockSupport.parkNanos(1000);
    }
    try {
      descend(depth + 1);
    } catch (StackOverflowError e) {
      // The end of the stack.
    }
    if (fitted < wanted) {
      call.run();
      fitted++;
    }
  }
}
