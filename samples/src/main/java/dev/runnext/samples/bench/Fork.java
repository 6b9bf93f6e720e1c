package dev.runnext.samples.bench;

import dev.runnext.Go;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A forked JVM: measures one workload on one kind of thread and prints its figures. */
public final class Fork {
  /** A system property: read the metrics this often, as a monitoring system would. */
  static final String METRICS_MILLIS = "bench.metricsMillis";

  private Fork() {}

  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    });
    Long period = Long.getLong(METRICS_MILLIS);
    if (period != null) {
      Go.go(() -> {
        while (true) {
          Go.metrics();
          Thread.sleep(period);
        }
      });
    }
    Benchmark benchmark = Benchmark.named(args[0]);
    ThreadFactory factory = Peer.ThreadKind.valueOf(args[1]).factory();
    Job.Forked job = (Job.Forked) benchmark.job();
    FutureTask<List<Double>> figures = new FutureTask<>(() -> job.report().measure(factory));
    factory.newThread(figures).start();
    // The driver's time-out comes first. This one ends endless loops if the driver has been killed.
    figures.get(2 * benchmark.timeout().toSeconds(), TimeUnit.SECONDS).forEach(System.out::println);
    System.exit(0);
  }
}
