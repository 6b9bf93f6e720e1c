package dev.runnext.tests.harness;

import java.util.List;

/** What a forked JVM left behind. The value is its program's, or null if that did not return. */
public record Outcome<T>(int exitCode, String stdout, String stderr, T value) {
  public List<SchedLine> schedtrace() {
    return SchedLine.parseAll(stderr);
  }

  /** The lines of stderr that are not schedtrace's. */
  public List<String> messages() {
    return stderr.lines().filter(line -> !SchedLine.isTrace(line)).toList();
  }

  @Override
  public String toString() {
    return "exit code %d%n--- stdout%n%s%n--- stderr%n%s"
        .formatted(exitCode, abridge(stdout), abridge(stderr));
  }

  private static String abridge(String text) {
    int kept = 4000;
    return text.length() <= 2 * kept
        ? text
        : text.substring(0, kept) + "\n...\n" + text.substring(text.length() - kept);
  }
}
