package dev.runnext.samples;

import com.sun.net.httpserver.HttpServer;
import dev.runnext.samples.support.FibonacciServer;
import dev.runnext.samples.support.Threads;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;

/** A server with a virtual thread for each request. Its clients stand for other machines. */
final class Http {
  /** About a second of CPU. */
  private static final int EXPENSIVE = 42;

  private static final int CHEAP = 10;
  private static final int PAUSE_MILLIS = 10;

  private Http() {}

  static void run() throws Exception {
    HttpServer server = FibonacciServer.start();
    try {
      drive(server.getAddress());
    } finally {
      server.stop(0);
    }
  }

  private static void drive(InetSocketAddress server) throws Exception {
    int expensive = 2 * Runtime.getRuntime().availableProcessors();
    System.out.printf(
        "A server works on %d expensive requests while a client keeps sending cheap ones.%n",
        expensive);
    // The first request loads the server's and the client's classes.
    FibonacciServer.request(server, CHEAP);
    AtomicInteger unanswered = new AtomicInteger(expensive);
    Threads clients =
        Threads.start(
            Thread.ofPlatform().factory(),
            expensive,
            unused -> {
              try {
                FibonacciServer.request(server, EXPENSIVE);
              } finally {
                unanswered.decrementAndGet();
              }
            });
    Pulse answers = new Pulse();
    while (unanswered.get() > 0) {
      Thread.sleep(PAUSE_MILLIS);
      FibonacciServer.request(server, CHEAP);
      answers.beat();
    }
    clients.join();
    System.out.printf(
        "Cheap requests answered meanwhile: %d. Longest wait between answers: %,d ms.%n",
        answers.count(), answers.longestGapMillis());
  }
}
