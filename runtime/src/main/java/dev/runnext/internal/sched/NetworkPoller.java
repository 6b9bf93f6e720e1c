package dev.runnext.internal.sched;

/** The source of I/O readiness that Ms poll. The scheduler lets one thread use it at a time. */
public interface NetworkPoller {
  /** Collects events, waiting up to a second for one if asked to, and returns how many. */
  int poll(boolean block);

  /** Wakes the threads that wait for the events just collected. */
  void dispatch(int events);
}
