package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.start;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Both ends of a loopback connection. */
record Connection(Socket near, Socket far) implements AutoCloseable {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 50, ANY_PORT.getAddress());
  }

  static Connection open() throws IOException {
    return open(new Socket());
  }

  static Connection open(Socket near) throws IOException {
    try (ServerSocket server = listen()) {
      near.connect(server.getLocalSocketAddress());
      return new Connection(near, server.accept());
    }
  }

  int read() throws IOException {
    return near.getInputStream().read();
  }

  void send() throws IOException {
    far.getOutputStream().write(7);
  }

  /** Reads a byte that is sent a little later, so that the read has to wait. */
  int readLateByte() throws IOException {
    start(
        "sender",
        () -> {
          Thread.sleep(3);
          send();
        });
    return read();
  }

  @Override
  public void close() throws IOException {
    near.close();
    far.close();
  }
}
