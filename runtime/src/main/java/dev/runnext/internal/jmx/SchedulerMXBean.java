package dev.runnext.internal.jmx;

/** The attributes of {@code dev.runnext:type=Scheduler}. Each is read afresh. */
public interface SchedulerMXBean {
  int getGomaxprocs();

  int getThreads();

  long getGoroutines();

  long getGoroutinesCreated();

  long getGoroutinesRunning();

  long getGoroutinesRunnable();

  long getGoroutinesInSyscall();

  long getGoroutinesWaiting();

  long getPreemptions();

  long getHandoffs();

  long getSteals();

  long[] getLatencyCounts();
}
