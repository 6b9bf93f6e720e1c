package dev.runnext.samples.bench;

import java.io.IOException;
import java.net.URISyntaxException;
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

  /** The command for a {@link Fork}, or for its Go twin. */
  ProcessBuilder fork(Benchmark benchmark, Peer peer) {
    if (peer.runner() == Peer.Runner.GO) {
      return command(benchmark, List.of(go.orElseThrow().program().toString(), benchmark.name()));
    }
    return java(benchmark, peer, sample(Fork.class, benchmark.name(), peer.threads().name()));
  }

  /** The arguments with which {@code java} runs a class of the samples. */
  List<String> sample(Class<?> main, String... arguments) {
    List<String> words = new ArrayList<>(List.of("-cp", samplesJar.toString(), main.getName()));
    words.addAll(List.of(arguments));
    return words;
  }

  ProcessBuilder java(Benchmark benchmark, Peer peer, List<String> arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add(
        peer.runner() == Peer.Runner.AGENT
            ? "-javaagent:" + agentJar
            : "-Djdk.virtualThreadScheduler.parallelism=" + procs);
    words.add("--enable-native-access=ALL-UNNAMED");
    words.addAll(arguments);
    return command(benchmark, words);
  }

  /** The agent reads the same variables as Go. */
  private ProcessBuilder command(Benchmark benchmark, List<String> words) {
    String trace = benchmark.traced() ? "schedtrace=" + TRACE_MILLIS : "";
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().putAll(Map.of("GOMAXPROCS", Integer.toString(procs), "GODEBUG", trace));
    return command;
  }
}
