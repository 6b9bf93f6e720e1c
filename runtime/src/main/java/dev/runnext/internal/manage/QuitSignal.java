package dev.runnext.internal.manage;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.DataDumpRequests;
import dev.runnext.internal.observe.RewriteCounts;
import dev.runnext.internal.sched.ServiceThreads;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds text to the JVM's thread dump on {@code kill -3}. */
public final class QuitSignal implements Runnable {
  /**
   * Subscribing costs about 100 ms of processor time and more of the JIT's, which neither a short
   * program nor one that is still starting should pay.
   */
  private static final long DELAY = TimeUnit.SECONDS.toNanos(1);

  /** An application has started once it loads no class for this long. */
  private static final long LULL = TimeUnit.MILLISECONDS.toNanos(500);

  /** Ten seconds in all, since some never stop making classes. */
  private static final int MAX_LULLS = 18;

  private static final long PATIENCE_MILLIS = 2_000;

  private final Printer printer;
  private volatile @Nullable Thread printing;

  /** Runs on a thread of the JVM while every P may be stuck, so it must wait for no goroutine. */
  public interface Printer {
    void print(Consumer<String> out);
  }

  private QuitSignal(Printer printer) {
    this.printer = printer;
  }

  /** Returns at once. The printer is in place once the application has started. */
  public static void printOnRequest(Printer printer) {
    ServiceThreads.create("dump-setup", new QuitSignal(printer)).start();
  }

  @Override
  public void run() {
    awaitEndOfStartUp();
    try {
      // Not System.out, which the application may have replaced or be holding.
      FileOutputStream stdout = new FileOutputStream(FileDescriptor.out);
      Consumer<String> out = text -> write(stdout, text);
      DataDumpRequests.subscribe(() -> printBeside(() -> printer.print(out)));
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      // The JVM is exiting, out of memory, or has no FFM. Its own dump still works, and the
      // application's uncaught exception handler must not hear of this thread.
    }
  }

  private static void awaitEndOfStartUp() {
    Carriers.park(DELAY - LULL);
    int seen = -1;
    for (int i = 0; i <= MAX_LULLS && seen != RewriteCounts.REWRITTEN_CLASSES.get(); i++) {
      seen = RewriteCounts.REWRITTEN_CLASSES.get();
      Carriers.park(LULL);
    }
  }

  /** The JVM calls on the one thread that handles signals, so a long dump would hold up SIGTERM. */
  private void printBeside(Runnable dump) {
    Thread thread = printing;
    if (thread == null || !thread.isAlive()) {
      thread = ServiceThreads.create("dump", dump);
      thread.setUncaughtExceptionHandler((failed, cause) -> {}); // stdout is closed, or no memory
      thread.start();
      printing = thread;
    }
    try {
      thread.join(PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void write(FileOutputStream stdout, String text) {
    try {
      stdout.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
