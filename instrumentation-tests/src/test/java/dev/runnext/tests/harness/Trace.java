package dev.runnext.tests.harness;

import static dev.runnext.tests.harness.Goroutines.await;

import java.io.FileInputStream;
import java.io.InputStream;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Lets a program wait for a state of the scheduler, by reading its own schedtrace. */
public final class Trace {
  private Trace() {}

  /** Returns the first line from now on that meets the condition. */
  public static SchedLine awaitLine(Predicate<SchedLine> condition) throws Exception {
    while (true) {
      for (SchedLine line : SchedLine.parseAll(next())) {
        if (condition.test(line)) {
          return line;
        }
      }
    }
  }

  /** Waits for scheddetail to show that the goroutine is mounted on an M that has no P. */
  public static void awaitWithoutProcessor(Thread goroutine) throws Exception {
    awaitDetail("p=nil curg=" + goroutine.threadId() + " ");
  }

  /** Waits for text that three reports in a row contain, which a passing state does not satisfy. */
  public static void awaitDetail(String regex) throws Exception {
    Pattern pattern = Pattern.compile(regex);
    int inARow = 0;
    while (inARow < 3) {
      inARow = pattern.matcher(next()).find() ? inARow + 1 : 0;
    }
  }

  /** Returns at least one report, taken after this call began. */
  public static String next() throws Exception {
    try (InputStream in = new FileInputStream(Child.STDERR)) {
      in.skipNBytes(in.available());
      // The first report to arrive may have been taken earlier.
      await(() -> in.available() > 0);
      in.skipNBytes(in.available());
      await(() -> in.available() > 0);
      return new String(in.readAllBytes());
    }
  }
}
