package dev.runnext.samples.support;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;

/** Asks the operating system about this process, since Java's own counts include goroutines. */
public final class OsThreads {
  private OsThreads() {}

  /** Includes the JVM's own threads, such as those of its compilers and its collector. */
  public static long count() throws IOException {
    String[] tasks = new File("/proc/self/task").list();
    if (tasks != null) {
      return tasks.length;
    }
    // macOS has no /proc. Its ps prints a heading, then a line for each thread.
    String pid = Long.toString(ProcessHandle.current().pid());
    try (BufferedReader lines = new ProcessBuilder("ps", "-M", "-p", pid).start().inputReader()) {
      return lines.lines().count() - 1;
    }
  }
}
