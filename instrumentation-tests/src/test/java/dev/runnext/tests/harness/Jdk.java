package dev.runnext.tests.harness;

import java.util.List;

/** The JDK under test: the tests' own JVM and those that it forks are of one release. */
public final class Jdk {
  /** The variable that names a JDK on which only the command line and the refusal run. */
  public static final String OLD_HOME = "JAVA17_HOME";

  public static final int RELEASE = Runtime.version().feature();

  /** A virtual thread cannot unmount on or inside a monitor. */
  public static final boolean MONITORS_PIN = RELEASE == 21;

  /** It has {@code VirtualThreadSchedulerMXBean} and jcmd's {@code Thread.vthread_} commands. */
  public static final boolean HAS_SCHEDULER_TOOLS = RELEASE != 21;

  public static final String NO_SCHEDULER_TOOLS =
      "JDK 21 has neither VirtualThreadSchedulerMXBean nor jcmd's Thread.vthread_ commands";

  /** The flags with which a library's use of {@code sun.misc.Unsafe} prints no warning. */
  public static final List<String> QUIET_UNSAFE =
      RELEASE == 21 ? List.of() : List.of("--sun-misc-unsafe-memory-access=allow");

  private Jdk() {}
}
