package dev.runnext.internal.observe;

import dev.runnext.internal.sched.ServiceThreads;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** The process's stderr, which an application can neither replace nor lock as it can System.err. */
public final class Stderr implements Consumer<String> {
  private final FileOutputStream stream = new FileOutputStream(FileDescriptor.err);

  /** Prints a rare notice from a thread of its own, so that the caller never blocks. */
  @Override
  public void accept(String line) {
    Runnable print =
        new Runnable() {
          @Override
          public void run() {
            write(line + System.lineSeparator());
          }
        };
    ServiceThreads.create("notice", print).start();
  }

  /** One write, so that lines stay whole. It blocks for as long as stderr does. */
  public void write(String text) {
    try {
      stream.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      // Stderr is closed, and there is nowhere else to say so.
    }
  }
}
