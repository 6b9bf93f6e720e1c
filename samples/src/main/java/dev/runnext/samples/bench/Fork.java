package dev.runnext.samples.bench;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A forked JVM: measures one workload on one kind of thread and prints its figures. */
public final class Fork {
  private Fork() {}

  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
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
