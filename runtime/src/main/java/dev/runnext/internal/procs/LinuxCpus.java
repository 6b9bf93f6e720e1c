package dev.runnext.internal.procs;

import dev.runnext.internal.jdk.JavaLauncher;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import jdk.internal.platform.Metrics;
import org.jspecify.annotations.Nullable;

/** This process's CPUs, with its cgroup as the JDK reads it. */
final class LinuxCpus implements Cpus {
  private static final String AFFINITY = "Cpus_allowed:";

  /** Elsewhere there are no cgroups, and the JVM's flag fixes its count for good. */
  static boolean canChange() {
    if (!"Linux".equals(System.getProperty("os.name"))) {
      return false;
    }
    boolean fixed = false;
    String[] arguments = JavaLauncher.jvmArguments();
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      if (arguments[i].startsWith("-XX:ActiveProcessorCount=")) {
        fixed = !arguments[i].endsWith("=-1") && !arguments[i].endsWith("=0");
      }
    }
    return !fixed;
  }

  @Override
  public int available() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public boolean hasQuota() {
    return Cgroup.METRICS != null && Cgroup.METRICS.getCpuQuota() > 0;
  }

  /** The JDK has no count that ignores the quota. An affinity mask can name CPUs that are off. */
  @Override
  public int usable() {
    int allowed = affinity();
    int[] online =
        allowed == 1 || Cgroup.METRICS == null ? null : Cgroup.METRICS.getEffectiveCpuSetCpus();
    return online == null || online.length == 0 ? allowed : Math.min(allowed, online.length);
  }

  private int affinity() {
    try (BufferedReader status =
        new BufferedReader(new FileReader("/proc/self/status", StandardCharsets.ISO_8859_1))) {
      for (String line = status.readLine(); line != null; line = status.readLine()) {
        if (line.startsWith(AFFINITY)) {
          return countCpus(line.substring(AFFINITY.length()));
        }
      }
      return available();
    } catch (IOException | NumberFormatException e) {
      return available();
    }
  }

  /** The mask is hexadecimal, in groups of 32 CPUs with commas between. */
  static int countCpus(String mask) {
    return new BigInteger(mask.strip().replace(",", ""), 16).bitCount();
  }

  /** Finding the cgroup loads regular expressions and streams, so it waits until it is needed. */
  private static final class Cgroup {
    static final @Nullable Metrics METRICS = find();

    /** The JDK's parser has failed on unusual mounts, which must not stop the JVM. */
    private static @Nullable Metrics find() {
      try {
        return Metrics.systemMetrics();
      } catch (RuntimeException | InternalError e) {
        return null;
      }
    }
  }
}
