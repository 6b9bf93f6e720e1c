package dev.runnext.tests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the JDK's {@code jcmd}. */
public final class Jcmd {
  private Jcmd() {}

  /** Returns what the command prints about the calling JVM. */
  public static String onSelf(String... command) throws IOException, InterruptedException {
    return run(ProcessHandle.current().pid(), command);
  }

  /** Both dumps, since only the second has the unmounted goroutines. */
  static String describeThreads(long pid, Path file) throws IOException, InterruptedException {
    return run(pid, "Thread.print")
        + run(pid, "Thread.vthread_scheduler")
        + run(pid, "Thread.dump_to_file", file.toString());
  }

  private static String run(long pid, String... command) throws IOException, InterruptedException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Path output = Files.createTempFile("jcmd", ".txt");
    ProcessBuilder builder = new ProcessBuilder(jcmd.toString(), Long.toString(pid));
    builder.command().addAll(List.of(command));
    Process process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      return process.waitFor(20, TimeUnit.SECONDS) ? Files.readString(output) : "jcmd timed out\n";
    } finally {
      process.destroyForcibly();
      Files.delete(output);
    }
  }
}
