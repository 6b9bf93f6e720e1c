package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Fibonacci;
import dev.runnext.samples.support.Libc;
import dev.runnext.samples.support.Threads;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.IntStream;

/** Everyday work that a scheduler cannot speed up, and should not slow down. */
public final class Chores {
  private static final int THREADS = 4;
  private static final int FILE_BYTES = 4 << 20;
  private static final int RECORDS = 1000;

  /** Formatting is a lot of code, and the JIT shares the CPUs with the four threads. */
  private static final Duration LOGGING_WARM_UP = Duration.ofSeconds(9);

  /** Keeps the JIT from discarding the stream's work. */
  private static final AtomicLong RESULT = new AtomicLong();

  private Chores() {}

  public static Workload parallelStream() {
    return unused ->
        Batches.medianNanos(() ->
            RESULT.set(
                IntStream.range(0, 20_000).parallel().mapToLong(i -> Fibonacci.of(i % 16)).sum()));
  }

  public static double copyFiles(ThreadFactory factory) throws Exception {
    Path source = Files.write(scratchFile(), new byte[FILE_BYTES]);
    return Batches.medianNanos(() -> Threads.start(factory, THREADS, i -> copy(source)).join());
  }

  public static double log(ThreadFactory factory) throws Exception {
    FileHandler handler = new FileHandler(scratchFile().toString(), FILE_BYTES, 1);
    handler.setFormatter(new SimpleFormatter());
    Logger logger = Logger.getAnonymousLogger();
    logger.setUseParentHandlers(false);
    logger.addHandler(handler);
    Threads.Body body =
        thread -> {
          for (int i = 0; i < RECORDS; i++) {
            logger.log(Level.INFO, "Order {0} has shipped", i);
          }
        };
    try {
      return Batches.medianNanos(
              LOGGING_WARM_UP, () -> Threads.start(factory, THREADS, body).join())
          / (THREADS * RECORDS);
    } finally {
      handler.close();
    }
  }

  public static Workload readCachedByte() {
    return unused -> {
      ByteBuffer buffer = ByteBuffer.allocateDirect(1);
      try (FileChannel file = FileChannel.open(Files.write(scratchFile(), new byte[1]))) {
        return Switches.perOperation(() -> {
          if (file.read(buffer.clear(), 0) != 1) {
            throw new EOFException();
          }
        });
      }
    };
  }

  public static Workload callC() {
    return unused -> Switches.perOperation(() -> Libc.abs(-1));
  }

  /** Through a buffer, as most programs do: transferTo would leave the work to the kernel. */
  private static void copy(Path source) throws IOException {
    Path target = Files.createTempFile("runnext-bench", null);
    byte[] buffer = new byte[8192];
    // Appending avoids a truncation, after which some file systems write to disk on close.
    try (InputStream in = new FileInputStream(source.toFile());
        OutputStream out = new FileOutputStream(target.toFile(), true)) {
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        out.write(buffer, 0, length);
      }
    } finally {
      Files.delete(target);
    }
  }

  private static Path scratchFile() throws IOException {
    Path file = Files.createTempFile("runnext-bench", null);
    file.toFile().deleteOnExit();
    return file;
  }
}
