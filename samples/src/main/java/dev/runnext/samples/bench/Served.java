package dev.runnext.samples.bench;

import dev.runnext.samples.serving.Leash;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** A server on the peer, measured by a client that runs apart from it and without the agent. */
record Served(Server server, Client client) implements Job {
  /** The command that starts it, but for the leash. */
  interface Server {
    ProcessBuilder command(Launcher launcher, Benchmark benchmark, Peer peer);

    default Optional<String> obstacle() {
      return Optional.empty();
    }
  }

  interface Client {
    /** Returns the figures, as {@link Job#run} does. */
    Execution measure(Target target) throws IOException, InterruptedException;

    default Optional<String> obstacle() {
      return Optional.empty();
    }
  }

  /** A server that is ready, and how long that took. */
  record Target(int port, long startUpNanos, Duration timeout) {}

  @Override
  public Optional<String> obstacle() {
    return server.obstacle().or(client::obstacle);
  }

  @Override
  public Execution run(Launcher launcher, Benchmark benchmark, Peer peer)
      throws IOException, InterruptedException {
    Duration timeout = benchmark.timeout();
    long start = System.nanoTime();
    try {
      Leash.Visit<Execution, Execution> visit =
          Leash.visit(
              leash -> {
                ProcessBuilder command = server.command(launcher, benchmark, peer);
                command.command().add(leash);
                return Execution.of(command, timeout);
              },
              port -> client.measure(new Target(port, System.nanoTime() - start, timeout)));
      return visit.result().filter(unused -> visit.server().succeeded()).orElse(visit.server());
    } catch (ExecutionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
