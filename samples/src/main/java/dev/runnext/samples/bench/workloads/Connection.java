package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ThreadFactory;

/** Both ends of a connection over loopback. They stay open until the fork ends. */
record Connection(Socket client, Socket server) {
  static Connection open() throws IOException {
    try (ServerSocket listener = listen()) {
      return to(listener);
    }
  }

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  static Connection to(ServerSocket listener) throws IOException {
    Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
    Socket server = listener.accept();
    client.setTcpNoDelay(true);
    server.setTcpNoDelay(true);
    return new Connection(client, server);
  }

  /** Starts a thread that sends back what it reads, and returns the other end. */
  Socket echoedBy(ThreadFactory factory) {
    Threads.start(factory, 1, i -> server.getInputStream().transferTo(server.getOutputStream()));
    return client;
  }
}
