package dev.runnext.samples;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.runnext.samples.support.Fibonacci;
import dev.runnext.samples.support.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;

/** A server with a virtual thread for each request. Its clients stand for other machines. */
final class Http {
  /** About a second of CPU. */
  private static final int EXPENSIVE = 42;

  private static final int CHEAP = 10;
  private static final int PAUSE_MILLIS = 10;

  private Http() {}

  static void run() throws Exception {
    // The server writes head and body apart; Nagle's algorithm would add 40 ms to each answer.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", Http::answer);
    server.setExecutor(Thread::startVirtualThread);
    server.start();
    try {
      drive(server.getAddress());
    } finally {
      server.stop(0);
    }
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      int n = Integer.parseInt(exchange.getRequestURI().getQuery());
      byte[] body = Long.toString(Fibonacci.of(n)).getBytes(StandardCharsets.UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static void drive(InetSocketAddress server) throws Exception {
    int expensive = 2 * Runtime.getRuntime().availableProcessors();
    System.out.printf(
        "A server works on %d expensive requests while a client keeps sending cheap ones.%n",
        expensive);
    // The first request loads the server's and the client's classes.
    request(server, CHEAP);
    AtomicInteger unanswered = new AtomicInteger(expensive);
    Threads clients =
        Threads.start(
            Thread.ofPlatform().factory(),
            expensive,
            unused -> {
              try {
                request(server, EXPENSIVE);
              } finally {
                unanswered.decrementAndGet();
              }
            });
    Pulse answers = new Pulse();
    while (unanswered.get() > 0) {
      Thread.sleep(PAUSE_MILLIS);
      request(server, CHEAP);
      answers.beat();
    }
    clients.join();
    System.out.printf(
        "Cheap requests answered meanwhile: %d. Longest wait between answers: %,d ms.%n",
        answers.count(), answers.longestGapMillis());
  }

  private static void request(InetSocketAddress server, int n)
      throws IOException, URISyntaxException {
    URI uri =
        new URI(
            "http", null, server.getHostString(), server.getPort(), "/", Integer.toString(n), null);
    try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
