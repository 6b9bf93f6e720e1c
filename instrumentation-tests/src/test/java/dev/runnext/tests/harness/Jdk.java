package dev.runnext.tests.harness;

/** The JDK under test: the tests' own JVM and those that it forks are of one release. */
public final class Jdk {
  public static final int RELEASE = Runtime.version().feature();

  /** A virtual thread cannot unmount on or inside a monitor. */
  public static final boolean MONITORS_PIN = RELEASE == 21;

  /** It has {@code VirtualThreadSchedulerMXBean} and jcmd's {@code Thread.vthread_} commands. */
  public static final boolean HAS_SCHEDULER_TOOLS = RELEASE != 21;

  public static final String NO_SCHEDULER_TOOLS =
      "JDK 21 has neither VirtualThreadSchedulerMXBean nor jcmd's Thread.vthread_ commands";

  private Jdk() {}
}
