package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.FibonacciServer;
import dev.runnext.samples.support.Threads;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/** Wall time divided by the cheap requests that the HTTP sample's server answers at full load. */
public final class HttpLoad implements Workload {
  private static final int CLIENTS = 16;
  private static final int REQUESTS_PER_BATCH = 100;
  private static final int CHEAP = 10;

  /** The server and the client are a lot of code to compile. */
  private static final Duration WARM_UP = Duration.ofSeconds(12);

  @Override
  public double measure(ThreadFactory factory) throws Exception {
    // Otherwise only five connections are kept alive.
    System.setProperty("http.maxConnections", Integer.toString(CLIENTS));
    InetSocketAddress server = FibonacciServer.start().getAddress();
    Threads.Body client =
        unused -> {
          for (int i = 0; i < REQUESTS_PER_BATCH; i++) {
            FibonacciServer.request(server, CHEAP);
          }
        };
    return Batches.medianNanos(WARM_UP, () -> Threads.start(factory, CLIENTS, client).join())
        / (CLIENTS * REQUESTS_PER_BATCH);
  }
}
