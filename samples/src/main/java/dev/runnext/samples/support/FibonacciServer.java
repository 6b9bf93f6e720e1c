package dev.runnext.samples.support;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;

/** An HTTP server on loopback, with a virtual thread for each request, and its client. */
public final class FibonacciServer {
  private FibonacciServer() {}

  public static HttpServer start() throws IOException {
    // The server writes head and body apart; Nagle's algorithm would add 40 ms to each answer.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", FibonacciServer::answer);
    server.setExecutor(Thread::startVirtualThread);
    server.start();
    return server;
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      int n = Integer.parseInt(exchange.getRequestURI().getQuery());
      byte[] body = Long.toString(Fibonacci.of(n)).getBytes(StandardCharsets.UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  public static void request(InetSocketAddress server, int n)
      throws IOException, URISyntaxException {
    URI uri =
        new URI(
            "http", null, server.getHostString(), server.getPort(), "/", Integer.toString(n), null);
    try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
