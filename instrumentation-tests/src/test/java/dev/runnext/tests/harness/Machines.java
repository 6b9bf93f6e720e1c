package dev.runnext.tests.harness;

import java.lang.management.ManagementFactory;
import java.util.List;
import jdk.management.VirtualThreadSchedulerMXBean;

/** The Ms, as an application can see them. */
public final class Machines {
  public static final String PREFIX = "runnext-m";

  /**
   * A bound for a program that needs no M beyond its Ps. While the OS keeps the armer off a CPU,
   * each slice ends in a retake: with three JVMs on two CPUs, hogs took 4 to 13 Ms.
   */
  public static final int FEW = 20;

  /** The same, but for a chaos run, which retakes at random. A forked JVM has its flags. */
  public static final int ALLOWED =
      System.getProperty("tests.flags", "").contains("chaos")
              || System.getProperty("runnext.chaos") != null
          ? Integer.MAX_VALUE
          : FEW;

  private Machines() {}

  /** The name of the calling goroutine's carrier. */
  public static String current() {
    String description = Thread.currentThread().toString();
    return description.substring(description.lastIndexOf('@') + 1);
  }

  public static List<String> names() {
    return OsThreads.names().stream().filter(name -> name.startsWith(PREFIX)).toList();
  }

  public static int count() {
    return names().size();
  }

  public static VirtualThreadSchedulerMXBean bean() {
    return ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
  }
}
