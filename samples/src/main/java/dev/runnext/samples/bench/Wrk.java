package dev.runnext.samples.bench;

import dev.runnext.samples.serving.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Saturates a web server with {@code wrk}, and reports requests a second and their p99. */
record Wrk(int warmUpSeconds, int seconds) implements Served.Client {
  private static final int CONNECTIONS = 64;
  private static final String TIME = " +([\\d.]+)(us|ms|s)\\b.*";
  private static final Pattern REPORT =
      Pattern.compile(" 50%" + TIME + " 99%" + TIME + "Requests/sec: +([\\d.]+)", Pattern.DOTALL);
  private static final Pattern ERRORS = Pattern.compile("Non-2xx|Socket errors");

  /** Requests a second, and their latency in nanoseconds. */
  record Result(double rate, double p50, double p99) {}

  @Override
  public Optional<String> obstacle() {
    boolean installed =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(":"))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "wrk")));
    return installed ? Optional.empty() : Optional.of("wrk is not on PATH");
  }

  @Override
  public Execution measure(Served.Target target) throws IOException, InterruptedException {
    return figures(saturate(target));
  }

  /** Returns wrk's own output. */
  Execution saturate(Served.Target target) throws IOException, InterruptedException {
    if (warmUpSeconds > 0) {
      Execution warmUp = load(target, warmUpSeconds, CONNECTIONS);
      if (!warmUp.succeeded()) {
        return warmUp;
      }
    }
    return load(target, seconds, CONNECTIONS);
  }

  static Execution figures(Execution wrk) {
    return parse(wrk)
        .map(result -> Execution.reporting(result.rate(), result.p99()))
        .orElse(new Execution(OptionalInt.of(1), wrk.stdout(), wrk.stderr()));
  }

  /** A run with errors has failed, although wrk's own exit status says otherwise. */
  static Optional<Result> parse(Execution wrk) {
    Matcher report = REPORT.matcher(wrk.stdout());
    if (!report.find() || ERRORS.matcher(wrk.stdout()).find()) {
      return Optional.empty();
    }
    return Optional.of(
        new Result(Double.parseDouble(report.group(5)), nanos(report, 1), nanos(report, 3)));
  }

  private static double nanos(Matcher report, int group) {
    double nanosPerUnit =
        switch (report.group(group + 1)) {
          case "us" -> 1e3;
          case "ms" -> 1e6;
          default -> 1e9;
        };
    return Double.parseDouble(report.group(group)) * nanosPerUnit;
  }

  static Execution load(Served.Target target, int seconds, int connections, String... options)
      throws IOException, InterruptedException {
    // wrk leaves an answer that comes after its time-out out of the percentiles.
    ProcessBuilder wrk =
        new ProcessBuilder(
            "wrk", "-t1", "-c" + connections, "-d" + seconds, "--timeout=30", "--latency");
    wrk.command().addAll(List.of(options));
    wrk.command().add("http://127.0.0.1:" + target.port() + Site.SQUARE + 12);
    return Execution.of(wrk, target.timeout());
  }
}
