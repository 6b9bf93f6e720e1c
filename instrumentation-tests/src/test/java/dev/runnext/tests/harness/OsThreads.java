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

  /** Unlike {@link Machines#count}, it sees the Ms where adoption hides them. */
  public static int machines() {
    int count = 0;
    for (File task : new File("/proc/self/task").listFiles()) {
      try {
        count += isMachine(task.toPath()) ? 1 : 0;
      } catch (IOException ended) {
        // It no longer counts.
      }
    }
    return count;
  }

  /** Whether the caller runs on an M. This calls no native code of the application's. */
  public static boolean isAdopted() {
    try {
      return isMachine(Path.of("/proc/thread-self"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isMachine(Path task) throws IOException {
    return Files.readString(task.resolve("comm")).startsWith(Machines.PREFIX);
  }
}
