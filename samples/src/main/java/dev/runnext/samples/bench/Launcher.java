package dev.runnext.samples.bench;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Knows what each peer needs and how to start it. */
final class Launcher {
  private static final int TRACE_MILLIS = 100;

  private final int procs;
  private final Path samplesJar;
  private final Path agentJar;
  private final Optional<GoTwins> go;

  /** Finds the agent and the Go sources from where the build leaves the samples' jar. */
  Launcher(Options options) throws IOException, InterruptedException, URISyntaxException {
    procs = options.procs();
    samplesJar =
        Path.of(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    agentJar = samplesJar.resolveSibling("../../agent/target/runnext-agent.jar").normalize();
    go =
        options.peers().stream().anyMatch(peer -> peer.runner() == Peer.Runner.GO)
            ? GoTwins.build(
                samplesJar.resolveSibling("../src/main/go"), samplesJar.resolveSibling("go-twins"))
            : Optional.empty();
  }

  /** Why the peer cannot run here, if it cannot. */
  Optional<String> obstacle(Peer peer) {
    if (peer.runner() == Peer.Runner.AGENT && !Files.exists(agentJar)) {
      return Optional.of(agentJar + " is not built");
    }
    if (peer.runner() == Peer.Runner.GO && go.isEmpty()) {
      return Optional.of("Go was not found; put it on PATH, or set GO or GOROOT");
    }
    return Optional.empty();
  }

  Optional<String> goVersion() {
    return go.map(GoTwins::version);
  }

  Execution run(Benchmark benchmark, Peer peer) throws IOException, InterruptedException {
    String trace = benchmark.traced() ? "schedtrace=" + TRACE_MILLIS : "";
    ProcessBuilder command =
        switch (peer.runner()) {
          case AGENT ->
              java(
                  benchmark,
                  peer,
                  "-javaagent:"
                      + agentJar
                      + "=gomaxprocs="
                      + procs
                      + (trace.isEmpty() ? "" : "," + trace));
          case STOCK -> java(benchmark, peer, "-Djdk.virtualThreadScheduler.parallelism=" + procs);
          case GO -> new ProcessBuilder(go.orElseThrow().program().toString(), benchmark.name());
        };
    // Set for every peer, because the agent too would obey values inherited from the shell.
    command.environment().putAll(Map.of("GOMAXPROCS", Integer.toString(procs), "GODEBUG", trace));
    return Execution.of(command, benchmark.timeout());
  }

  private ProcessBuilder java(Benchmark benchmark, Peer peer, String schedulerOption) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        schedulerOption,
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        samplesJar.toString(),
        Fork.class.getName(),
        benchmark.name(),
        peer.threads().name());
  }
}
