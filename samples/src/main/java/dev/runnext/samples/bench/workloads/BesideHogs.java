package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.io.DataInputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** The kinds of request that a {@link Siege} times. */
public final class BesideHogs {
  /** A lap takes some 10 µs, which makes the hogs' look at the clock negligible. */
  private static final int STEPS = 5000;

  private static final int LOCKED_STEPS = STEPS / 10;

  /** Where sending can block, several clients keep one slow request from holding up the rest. */
  private static final int CLIENTS = 16;

  private BesideHogs() {}

  public static double nothing(ThreadFactory factory) throws Exception {
    return new Siege(factory).runAlone(BesideHogs::lap);
  }

  public static List<Double> timer(ThreadFactory factory) throws Exception {
    Siege siege = new Siege(factory);
    return siege.run(BesideHogs::lap, 1, siege::answered);
  }

  public static List<Double> newThread(ThreadFactory factory) throws Exception {
    Siege siege = new Siege(factory);
    return siege.run(
        BesideHogs::lap,
        CLIENTS,
        request -> factory.newThread(() -> siege.answered(request)).start());
  }

  /** Three threads wake for each request: one to send it, one to echo it, one to read the echo. */
  public static List<Double> socket(ThreadFactory factory) throws Exception {
    Socket client = Connection.open().echoedBy(factory);
    Siege siege = new Siege(factory);
    Threads.start(factory, 1, i -> readAnswers(client, siege));
    return siege.run(
        BesideHogs::lap,
        1,
        request ->
            client
                .getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES).putInt(request).array()));
  }

  /** The hogs spend a tenth of each lap inside the guard that a request has to pass. */
  public static Report sharing(Guard guard) {
    return factory -> {
      long[] shared = {1};
      Runnable update = () -> shared[0] = Siege.churn(shared[0], LOCKED_STEPS);
      Siege siege = new Siege(factory);
      return siege.run(
          seed -> {
            guard.run(update);
            return Siege.churn(seed, STEPS - LOCKED_STEPS);
          },
          CLIENTS,
          request -> {
            guard.run(update);
            siege.answered(request);
          });
    };
  }

  private static long lap(long seed) {
    return Siege.churn(seed, STEPS);
  }

  private static void readAnswers(Socket client, Siege siege) throws Exception {
    DataInputStream in = new DataInputStream(client.getInputStream());
    while (true) {
      siege.answered(in.readInt());
    }
  }
}
