package dev.runnext.tests.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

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

  /** Those that Java code has started. */
  public static List<String> names() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[2 * root.activeCount() + 64];
    return Arrays.stream(threads, 0, root.enumerate(threads)).map(Thread::getName).toList();
  }
}
