package dev.runnext.samples;

import dev.runnext.samples.support.OsThreads;
import dev.runnext.samples.support.Threads;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The classic server, which knows nothing of virtual threads: a new Thread for each connection. */
final class ThreadPerConnection {
  private static final int CONNECTIONS = 2000;
  private static final int REQUESTS = 20;

  private ThreadPerConnection() {}

  static void run() throws Exception {
    System.out.printf(
        "An echo server starts an ordinary thread for each of %,d connections.%n"
            + "A client thread for each then sends %d requests.%n",
        CONNECTIONS, REQUESTS);
    long start = System.nanoTime();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    List<Socket> clients = new ArrayList<>();
    try (ServerSocket listener = new ServerSocket(0, 0, loopback)) {
      for (int i = 0; i < CONNECTIONS; i++) {
        clients.add(new Socket(loopback, listener.getLocalPort()));
        Socket connection = listener.accept();
        new Thread(() -> echo(connection)).start();
      }
      System.out.printf("With all connected, the process has %,d OS threads.%n", OsThreads.count());
      Threads.start(Thread::new, CONNECTIONS, i -> ask(clients.get(i))).join();
    } finally {
      for (Socket client : clients) {
        client.close();
      }
    }
    System.out.printf(
        "All were answered after %,d ms.%n",
        Duration.ofNanos(System.nanoTime() - start).toMillis());
  }

  private static void echo(Socket connection) {
    try (connection) {
      connection.getInputStream().transferTo(connection.getOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void ask(Socket server) throws IOException {
    for (int i = 0; i < REQUESTS; i++) {
      server.getOutputStream().write(i);
      if (server.getInputStream().read() != i) {
        throw new EOFException("the server did not echo request " + i);
      }
    }
  }
}
