package dev.runnext.tests.blocking;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** A named pipe: a file whose opening and reading block for as long as a test likes. */
final class Fifo {
  private Fifo() {}

  static Path create(String name) throws IOException, InterruptedException {
    if (new ProcessBuilder("mkfifo", name).inheritIO().start().waitFor() != 0) {
      throw new IOException("mkfifo failed");
    }
    return Path.of(name);
  }

  /** Opens both ends, so that a reader's open returns and its read blocks. */
  static RandomAccessFile holdOpen(Path fifo) throws IOException {
    return new RandomAccessFile(fifo.toFile(), "rw");
  }
}
