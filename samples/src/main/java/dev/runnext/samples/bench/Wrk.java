package dev.runnext.samples.bench;

import dev.runnext.samples.serving.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Saturates a web server with {@code wrk}, and reports requests a second and their p99. */
record Wrk(int warmUpSeconds, int seconds) implements Served.Client {
  private static final Pattern REPORT =
      Pattern.compile(" 99% +([\\d.]+)(us|ms|s)\\b.*Requests/sec: +([\\d.]+)", Pattern.DOTALL);
  private static final Pattern ERRORS = Pattern.compile("Non-2xx|Socket errors");

  @Override
  public Optional<String> obstacle() {
    boolean installed =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(":"))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "wrk")));
    return installed ? Optional.empty() : Optional.of("wrk is not on PATH");
  }

  @Override
  public Execution measure(Served.Target target) throws IOException, InterruptedException {
    Execution warmUp = load(target, warmUpSeconds);
    return warmUp.succeeded() ? figures(load(target, seconds)) : warmUp;
  }

  /** A run with errors has failed, although wrk's own exit status says otherwise. */
  static Execution figures(Execution wrk) {
    Matcher report = REPORT.matcher(wrk.stdout());
    if (!report.find() || ERRORS.matcher(wrk.stdout()).find()) {
      return new Execution(OptionalInt.of(1), wrk.stdout(), wrk.stderr());
    }
    double nanosPerUnit =
        switch (report.group(2)) {
          case "us" -> 1e3;
          case "ms" -> 1e6;
          default -> 1e9;
        };
    double p99 = Double.parseDouble(report.group(1)) * nanosPerUnit;
    return Execution.reporting(Double.parseDouble(report.group(3)), p99);
  }

  private static Execution load(Served.Target target, int seconds)
      throws IOException, InterruptedException {
    String url = "http://127.0.0.1:" + target.port() + Site.SQUARE + 12;
    // wrk leaves an answer that comes after its time-out out of the percentiles.
    String[] command = {"wrk", "-t1", "-c64", "-d" + seconds, "--timeout=30", "--latency", url};
    return Execution.of(new ProcessBuilder(command), target.timeout());
  }
}
