package dev.runnext.samples;

import java.util.List;
import java.util.stream.Collectors;

/** Runs the sample named on the command line. */
public final class Main {
  @FunctionalInterface
  private interface Program {
    void run() throws Exception;
  }

  private record Sample(String name, String summary, Program program) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("hogs", "busy loops, more than the CPUs, beside a heartbeat", Hogs::run),
          new Sample("sleepers", "10,000 threads sleep at once", Sleepers::run),
          new Sample("native", "200 threads block in a C function", NativeBlockers::run),
          new Sample("files", "slow file reads beside a heartbeat", SlowFiles::run),
          new Sample(
              "pinned",
              "on JDK 21, pinned threads hold every carrier and deadlock",
              PinningDeadlock::run),
          new Sample("pingpong", "two threads wake each other in turn", PingPong::run),
          new Sample(
              "threads",
              "a server with an ordinary thread for each connection",
              ThreadPerConnection::run),
          new Sample("http", "a server answers cheap requests beside expensive ones", Http::run),
          new Sample("leak", "goroutines leak, for the report to find", Leak::run),
          new Sample("pipeline", "three stages joined by channels, under a select", Pipeline::run),
          new Sample("workers", "a pool of workers shares a channel of jobs", WorkerPool::run),
          new Sample("sieve", "a prime sieve with one goroutine for each prime", Sieve::run));

  private Main() {}

  public static void main(String[] args) throws Exception {
    String name = String.join(" ", args);
    for (Sample sample : SAMPLES) {
      if (sample.name().equals(name)) {
        sample.program().run();
        return;
      }
    }
    if (name.equals("--help")) {
      System.out.print(listing());
      return;
    }
    System.err.println(name.isEmpty() ? "Name a sample." : "No sample is named '" + name + "'.");
    System.err.print(listing());
    System.exit(2);
  }

  private static String listing() {
    return SAMPLES.stream()
        .map(sample -> "  %-9s %s%n".formatted(sample.name(), sample.summary()))
        .collect(Collectors.joining("", "Samples:\n", ""));
  }
}
