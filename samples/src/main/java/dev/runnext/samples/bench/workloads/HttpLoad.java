package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.FibonacciServer;
import dev.runnext.samples.support.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;

/** Wall time divided by the cheap requests that the HTTP sample's server answers at full load. */
public final class HttpLoad implements Workload {
  static final int CLIENTS = 16;
  private static final int REQUESTS_PER_BATCH = 100;
  static final int CHEAP = 10;

  /** The server and the client are a lot of code to compile. */
  static final Duration WARM_UP = Duration.ofSeconds(12);

  @Override
  public double measure(ThreadFactory factory) throws Exception {
    InetSocketAddress server = startServer();
    Threads.Body client =
        unused -> {
          for (int i = 0; i < REQUESTS_PER_BATCH; i++) {
            FibonacciServer.request(server, CHEAP);
          }
        };
    return Batches.medianNanos(WARM_UP, () -> Threads.start(factory, CLIENTS, client).join())
        / (CLIENTS * REQUESTS_PER_BATCH);
  }

  static InetSocketAddress startServer() throws IOException {
    // Otherwise only five connections are kept alive.
    System.setProperty("http.maxConnections", Integer.toString(CLIENTS));
    return FibonacciServer.start().getAddress();
  }
}
