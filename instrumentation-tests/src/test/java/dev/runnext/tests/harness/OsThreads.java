package dev.runnext.tests.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The threads as Linux sees them. */
public final class OsThreads {
  private OsThreads() {}

  public static int count() {
    return new File("/proc/self/task").list().length;
  }

  /** Whether the caller runs on an M. This calls no native code of the application's. */
  public static boolean isAdopted() {
    try {
      return Files.readString(Path.of("/proc/thread-self/comm")).startsWith("runnext-m");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
