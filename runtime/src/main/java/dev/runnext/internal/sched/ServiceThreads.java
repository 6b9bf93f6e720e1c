package dev.runnext.internal.sched;

import org.jspecify.annotations.Nullable;

/** Makes the agent's own threads, which inherit nothing from the application's. */
public final class ServiceThreads {
  /** Where the JVM keeps its own threads, above the application's groups. */
  public static final ThreadGroup SYSTEM_GROUP = rootGroup();

  private ServiceThreads() {}

  /** A daemon thread of the agent. */
  static class ServiceThread extends Thread {
    ServiceThread(String name, @Nullable Runnable task) {
      super(SYSTEM_GROUP, task, "runnext-" + name, 0, /* inheritThreadLocals= */ false);
      setDaemon(true);
    }
  }

  public static Thread create(String name, Runnable task) {
    return new ServiceThread(name, task);
  }

  public static boolean includes(Thread thread) {
    return thread instanceof ServiceThread;
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
