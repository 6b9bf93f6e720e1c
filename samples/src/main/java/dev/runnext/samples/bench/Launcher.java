package dev.runnext.samples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Knows what each peer needs and how to start it. */
final class Launcher {
  private static final int TRACE_MILLIS = 100;

  private final int procs;
  private final Path agentJar = Program.inSamples("../agent/target/runnext-agent.jar");
  private final Optional<GoTwins> go;

  Launcher(Options options) throws IOException, InterruptedException {
    procs = options.procs();
    go =
        options.peers().stream().anyMatch(peer -> peer.runner() == Peer.Runner.GO)
            ? GoTwins.build(Program.inSamples("src/main/go"), Program.inSamples("target/go-twins"))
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

  /** The command for a main class that takes a {@link Fork}'s arguments, or for its Go twin. */
  ProcessBuilder fork(Class<?> main, Benchmark benchmark, Peer peer) {
    if (peer.runner() == Peer.Runner.GO) {
      return configure(
          benchmark, new ProcessBuilder(go.orElseThrow().program().toString(), benchmark.name()));
    }
    return java(
        benchmark, peer, Program.sample(main).with(benchmark.name(), peer.threads().name()));
  }

  ProcessBuilder java(Benchmark benchmark, Peer peer, Program program) {
    String scheduler =
        peer.runner() == Peer.Runner.AGENT
            ? "-javaagent:" + agentJar
            : "-Djdk.virtualThreadScheduler.parallelism=" + procs;
    List<String> flags = new ArrayList<>(List.of(scheduler, "--enable-native-access=ALL-UNNAMED"));
    flags.addAll(peer.flags());
    return configure(benchmark, program.command(flags.toArray(String[]::new)));
  }

  /** The agent reads the same variables as Go. */
  private ProcessBuilder configure(Benchmark benchmark, ProcessBuilder command) {
    String trace = benchmark.traced() ? "schedtrace=" + TRACE_MILLIS : "";
    command.environment().putAll(Map.of("GOMAXPROCS", Integer.toString(procs), "GODEBUG", trace));
    return command;
  }
}
