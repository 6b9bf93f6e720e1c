package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.io.EOFException;
import java.net.Socket;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadFactory;

/** Threads take turns on one connection inside its monitor, as in an old database driver. */
public final class SharedSocket {
  private static final int THREADS = 32;
  private static final int TRIPS = 100;

  private SharedSocket() {}

  public static double roundTrip(ThreadFactory factory) throws Exception {
    Socket client = Connection.open().echoedBy(factory);
    Phaser gate = new Phaser(THREADS + 1);
    Threads.start(factory, THREADS, i -> ask(client, gate));
    return SocketRoundTrip.batchNanos(gate) / (THREADS * TRIPS);
  }

  private static void ask(Socket client, Phaser gate) throws Exception {
    while (true) {
      gate.arriveAndAwaitAdvance();
      for (int i = 0; i < TRIPS; i++) {
        synchronized (client) {
          client.getOutputStream().write(0);
          if (client.getInputStream().read() < 0) {
            throw new EOFException("the echoing end closed");
          }
        }
      }
      gate.arriveAndAwaitAdvance();
    }
  }
}
