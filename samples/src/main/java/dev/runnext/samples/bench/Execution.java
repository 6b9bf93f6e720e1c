package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** A process that has ended or been killed. The exit status is absent if it ran out of time. */
record Execution(OptionalInt status, String stdout, String stderr) {
  static Execution of(ProcessBuilder command, Duration timeout)
      throws IOException, InterruptedException {
    // Files, not pipes: no thread of ours has to wake up and drain them during a measurement.
    Path out = Files.createTempFile("runnext-bench", ".out");
    Path err = Files.createTempFile("runnext-bench", ".err");
    try {
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      OptionalInt status;
      try {
        status =
            process.waitFor(timeout.toNanos(), TimeUnit.NANOSECONDS)
                ? OptionalInt.of(process.exitValue())
                : OptionalInt.empty();
      } finally {
        process.destroyForcibly().waitFor();
      }
      return new Execution(status, read(out), read(err));
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Stands for work that was measured from outside its process. */
  static Execution reporting(double... figures) {
    String lines =
        DoubleStream.of(figures).mapToObj(Double::toString).collect(Collectors.joining("\n"));
    return new Execution(OptionalInt.of(0), lines, "");
  }

  boolean succeeded() {
    return status.equals(OptionalInt.of(0));
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip();
  }
}
