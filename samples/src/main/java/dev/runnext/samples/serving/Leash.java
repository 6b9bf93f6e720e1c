package dev.runnext.samples.serving;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * A loopback connection from a server's process to the process that started it. The server sends
 * its port along it and stops when it closes, so no server outlives its owner.
 */
public final class Leash {
  /** Runs a server's process to its end, under a time-out, with {@code leash} as last argument. */
  public interface Server<S> {
    S run(String leash) throws Exception;
  }

  /** What the owner does while the server is up. */
  public interface Visitor<V> {
    V visit(int port) throws Exception;
  }

  /** The visitor's result is absent if the server ended before it was ready. */
  public record Visit<S, V>(S server, Optional<V> result) {}

  private Leash() {}

  /** The server's end: announces the port, and returns when it is time to stop. */
  public static void serve(String[] args, int port) throws IOException {
    int owner = Integer.parseInt(args[args.length - 1]);
    try (Socket leash = new Socket(InetAddress.getLoopbackAddress(), owner)) {
      new DataOutputStream(leash.getOutputStream()).writeInt(port);
      leash.getInputStream().transferTo(OutputStream.nullOutputStream());
    }
  }

  /** The owner's end: starts the server, visits it once it is ready, and waits for its exit. */
  public static <S, V> Visit<S, V> visit(Server<S> server, Visitor<V> visitor)
      throws IOException, InterruptedException, ExecutionException {
    ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    FutureTask<S> process =
        new FutureTask<>(() -> {
          try (listener) {
            return server.run(Integer.toString(listener.getLocalPort()));
          }
        });
    new Thread(process).start();
    Socket leash;
    try {
      leash = listener.accept();
    } catch (SocketException closedByExit) {
      return new Visit<>(process.get(), Optional.empty());
    }
    V result;
    try (leash) {
      result = visitor.visit(new DataInputStream(leash.getInputStream()).readInt());
    } catch (Exception e) {
      throw new ExecutionException("the visit failed; the server gave " + process.get(), e);
    }
    return new Visit<>(process.get(), Optional.of(result));
  }
}
