package dev.runnext.samples;

import dev.runnext.samples.support.Threads;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A file read blocks its OS thread. Named pipes, fed slowly, stand in for a slow disk. */
final class SlowFiles {
  private static final int BYTES = 4;
  private static final int MILLIS_PER_BYTE = 500;

  private SlowFiles() {}

  static void run() throws Exception {
    int readers = 4 * Runtime.getRuntime().availableProcessors();
    System.out.printf(
        "%d virtual threads read files that give a byte every %d ms, beside a heartbeat.%n",
        readers, MILLIS_PER_BYTE);
    Path directory = Files.createTempDirectory("runnext-files");
    directory.toFile().deleteOnExit();
    List<Path> pipes = new ArrayList<>();
    List<RandomAccessFile> feeds = new ArrayList<>();
    try {
      for (int i = 0; i < readers; i++) {
        Path pipe = makePipe(directory.resolve("pipe" + i));
        pipes.add(pipe);
        // Opened for writing alone, a pipe would wait for a reader that may be starving.
        feeds.add(new RandomAccessFile(pipe.toFile(), "rw"));
      }
      readWhileFeeding(pipes, feeds);
    } finally {
      for (RandomAccessFile feed : feeds) {
        feed.close();
      }
    }
  }

  private static void readWhileFeeding(List<Path> pipes, List<RandomAccessFile> feeds)
      throws Exception {
    Heartbeat heartbeat = new Heartbeat();
    AtomicInteger total = new AtomicInteger();
    Threads readers = Threads.startVirtual(pipes.size(), i -> total.addAndGet(read(pipes.get(i))));
    for (int i = 0; i < BYTES; i++) {
      Thread.sleep(MILLIS_PER_BYTE);
      for (RandomAccessFile feed : feeds) {
        feed.write(i);
      }
    }
    readers.join();
    System.out.printf("They read %d bytes.%n", total.get());
    heartbeat.stopAndReport();
  }

  private static int read(Path pipe) throws IOException {
    try (InputStream in = new FileInputStream(pipe.toFile())) {
      return in.readNBytes(new byte[BYTES], 0, BYTES);
    }
  }

  private static Path makePipe(Path path) throws IOException, InterruptedException {
    if (new ProcessBuilder("mkfifo", path.toString()).inheritIO().start().waitFor() != 0) {
      throw new IOException("mkfifo could not make " + path);
    }
    path.toFile().deleteOnExit();
    return path;
  }
}
