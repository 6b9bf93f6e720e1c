package dev.runnext.samples.bench.workloads;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadFactory;

/**
 * Wall time divided by the one-byte round trips made over loopback, with a thread at each end of
 * each connection. The threads outlive the batches, so starting them is not measured.
 */
public record SocketRoundTrip(int connections, int tripsPerBatch) implements Workload {
  /** The JIT needs this long for the socket code, beside two busy CPUs. */
  private static final Duration WARM_UP = Duration.ofSeconds(5);

  @Override
  public double measure(ThreadFactory factory) throws Exception {
    Phaser gate = new Phaser(connections + 1);
    try (ServerSocket listener = Connection.listen()) {
      for (int i = 0; i < connections; i++) {
        Connection connection = Connection.to(listener);
        start(factory, () -> echo(connection.server()));
        start(factory, () -> ask(connection.client(), gate));
      }
    }
    return batchNanos(gate) / (connections * tripsPerBatch);
  }

  /** Each batch is two phases: all the clients set off, then all have finished. */
  static double batchNanos(Phaser gate) throws Exception {
    return Batches.medianNanos(
        WARM_UP,
        () -> {
          gate.arriveAndAwaitAdvance();
          gate.arriveAndAwaitAdvance();
        });
  }

  private static void echo(Socket socket) throws IOException {
    InputStream in = socket.getInputStream();
    OutputStream out = socket.getOutputStream();
    byte[] message = new byte[1];
    while (in.read(message) > 0) {
      out.write(message);
    }
  }

  private void ask(Socket socket, Phaser gate) throws IOException {
    InputStream in = socket.getInputStream();
    OutputStream out = socket.getOutputStream();
    byte[] message = new byte[1];
    while (true) {
      gate.arriveAndAwaitAdvance();
      for (int i = 0; i < tripsPerBatch; i++) {
        out.write(message);
        if (in.read(message) < 0) {
          throw new EOFException("the echoing end closed");
        }
      }
      gate.arriveAndAwaitAdvance();
    }
  }

  private interface Conversation {
    void run() throws IOException;
  }

  /** Nobody joins these threads, so a failure goes uncaught, which ends the fork. */
  private static void start(ThreadFactory factory, Conversation conversation) {
    Runnable body =
        () -> {
          try {
            conversation.run();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    factory.newThread(body).start();
  }
}
