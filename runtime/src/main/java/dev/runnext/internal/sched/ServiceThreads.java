package dev.runnext.internal.sched;

/** Makes the agent's own threads, which inherit nothing from the application's. */
public final class ServiceThreads {
  /** Beside the application's groups, so that enumerating those does not find these threads. */
  static final ThreadGroup GROUP = new ThreadGroup(rootGroup(), "runnext");

  private ServiceThreads() {}

  public static Thread create(String name, Runnable task) {
    Thread thread = new Thread(GROUP, task, "runnext-" + name, 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    return thread;
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
