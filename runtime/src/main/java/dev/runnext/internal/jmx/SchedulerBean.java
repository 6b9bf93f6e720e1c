package dev.runnext.internal.jmx;

import dev.runnext.internal.diagnose.Metrics;
import dev.runnext.internal.sched.Scheduler;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The {@link Metrics} as an MXBean. */
public final class SchedulerBean implements SchedulerMXBean {
  private final Scheduler scheduler;

  private SchedulerBean(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Takes an MBeanServer, which the caller's module may be unable to name. */
  public static void register(Object server, Scheduler scheduler) {
    try {
      ((MBeanServer) server)
          .registerMBean(
              new SchedulerBean(scheduler), new ObjectName("dev.runnext:type=Scheduler"));
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int getGomaxprocs() {
    return new Metrics(scheduler).gomaxprocs;
  }

  @Override
  public int getThreads() {
    return new Metrics(scheduler).threads;
  }

  @Override
  public long getGoroutines() {
    return new Metrics(scheduler).goroutines();
  }

  @Override
  public long getGoroutinesCreated() {
    return new Metrics(scheduler).created;
  }

  @Override
  public long getGoroutinesRunning() {
    return new Metrics(scheduler).running;
  }

  @Override
  public long getGoroutinesRunnable() {
    return new Metrics(scheduler).runnable;
  }

  @Override
  public long getGoroutinesInSyscall() {
    return new Metrics(scheduler).inSyscall;
  }

  @Override
  public long getGoroutinesWaiting() {
    return new Metrics(scheduler).waiting;
  }

  @Override
  public long getPreemptions() {
    return new Metrics(scheduler).preemptions;
  }

  @Override
  public long getHandoffs() {
    return new Metrics(scheduler).handoffs;
  }

  @Override
  public long getSteals() {
    return new Metrics(scheduler).steals;
  }

  @Override
  public long[] getLatencyCounts() {
    return new Metrics(scheduler).latencies.counts();
  }
}
