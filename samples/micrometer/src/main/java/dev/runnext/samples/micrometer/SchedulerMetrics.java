package dev.runnext.samples.micrometer;

import dev.runnext.Go;
import dev.runnext.Metrics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.ToDoubleFunction;

/** Publishes the scheduler's metrics. Without the agent it publishes nothing. */
public final class SchedulerMetrics implements MeterBinder {
  /** The last bound is about 17 seconds. */
  private static final int LATENCY_BUCKETS = 25;

  @Override
  public void bindTo(MeterRegistry registry) {
    if (!Go.hasAgent()) {
      return;
    }
    gauge(registry, "gomaxprocs", Metrics::gomaxprocs);
    gauge(registry, "threads", Metrics::threads);
    gauge(registry, "goroutines", Metrics::running, "state", "running");
    gauge(registry, "goroutines", Metrics::runnable, "state", "runnable");
    gauge(registry, "goroutines", Metrics::inSyscall, "state", "syscall");
    gauge(registry, "goroutines", Metrics::waiting, "state", "waiting");
    counter(registry, "starts", Metrics::created);
    counter(registry, "preemptions", Metrics::preemptions);
    counter(registry, "handoffs", Metrics::handoffs);
    counter(registry, "steals", Metrics::steals);
    // Cumulative, with bounds in seconds, as Prometheus's histogram_quantile takes them.
    for (int i = 0; i < LATENCY_BUCKETS; i++) {
      int buckets = i + 1;
      String bound = Double.toString(Metrics.latencyBound(i).toNanos() / 1e9);
      counter(registry, "latency.samples", now -> samples(now, buckets), "le", bound);
    }
    counter(registry, "latency.samples", now -> samples(now, Integer.MAX_VALUE), "le", "+Inf");
  }

  private static long samples(Metrics metrics, int buckets) {
    return metrics.latencyCounts().stream().limit(buckets).mapToLong(Long::longValue).sum();
  }

  // A meter holds its object weakly, so it is given one that is never collected.
  private static void gauge(
      MeterRegistry registry, String name, ToDoubleFunction<Metrics> value, String... tags) {
    Gauge.builder("runnext." + name, Go.class, unused -> value.applyAsDouble(Go.metrics()))
        .tags(tags)
        .register(registry);
  }

  private static void counter(
      MeterRegistry registry, String name, ToDoubleFunction<Metrics> value, String... tags) {
    FunctionCounter.builder(
            "runnext." + name, Go.class, unused -> value.applyAsDouble(Go.metrics()))
        .tags(tags)
        .register(registry);
  }
}
