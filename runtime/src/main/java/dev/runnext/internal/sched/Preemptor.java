package dev.runnext.internal.sched;

/** What the scheduler needs of the preemption checks. No method may block or throw. */
public interface Preemptor {
  /** Says whether any M has a request to yield that armed checks should look for. */
  void setRequestsPending(boolean pending);

  /**
   * Reports an M that has not answered its request, so that checks in its code get armed. If that
   * is pressing, a delay would cost more threads.
   */
  void pursue(Machine m, boolean pressing);
}
