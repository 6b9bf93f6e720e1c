package dev.runnext.samples.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the benchmark. The table goes to stdout, and progress to stderr. */
public final class Driver {
  private final Options options;
  private final Launcher launcher;
  private final List<Peer> peers = new ArrayList<>();
  private boolean faulty;

  private Driver(Options options, Launcher launcher) {
    this.options = options;
    this.launcher = launcher;
    for (Peer peer : options.peers()) {
      launcher
          .obstacle(peer)
          .ifPresentOrElse(reason -> skip(peer.name(), reason), () -> peers.add(peer));
    }
  }

  public static void main(String[] args) throws Exception {
    if (List.of(args).contains("--help")) {
      System.out.print(Options.usage());
      return;
    }
    Options options;
    try {
      options =
          Options.parse(
              Stream.of(args).filter(arg -> !arg.equals("--list")).toArray(String[]::new));
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n" + Options.usage());
      System.exit(2);
      return;
    }
    if (List.of(args).contains("--list")) {
      options.benchmarks().forEach(benchmark -> System.out.println(benchmark.name()));
      return;
    }
    try {
      System.exit(new Driver(options, new Launcher(options)).run() ? 0 : 1);
    } catch (IOException e) {
      System.err.println("The benchmark cannot run: " + e.getMessage());
      System.exit(1);
    }
  }

  private boolean run() throws IOException, InterruptedException {
    if (peers.isEmpty()) {
      return false;
    }
    List<String> lines = new ArrayList<>();
    Table table = new Table(peers);
    lines.add(table.header());
    for (Benchmark benchmark : options.benchmarks()) {
      Optional<String> obstacle = benchmark.job().obstacle();
      if (obstacle.isPresent()) {
        skip(benchmark.name(), obstacle.get());
      } else {
        lines.addAll(table.rows(benchmark, measure(benchmark)));
      }
    }
    System.out.printf("%n%s%n%n%s", String.join("\n", lines), legend());
    return !faulty;
  }

  /** The peers take turns within each round, so that a drift in the machine touches all alike. */
  private Map<Peer, Cell> measure(Benchmark benchmark) throws IOException, InterruptedException {
    Map<Peer, Cell> cells = new LinkedHashMap<>();
    peers.stream().filter(benchmark.peers()).forEach(peer -> cells.put(peer, new Cell(benchmark)));
    for (int round = 1; round <= options.rounds(); round++) {
      for (Map.Entry<Peer, Cell> cell : cells.entrySet()) {
        if (!cell.getValue().failed()) {
          cell.getValue().add(fork(benchmark, cell.getKey(), round));
        }
      }
    }
    return cells;
  }

  private Execution fork(Benchmark benchmark, Peer peer, int round)
      throws IOException, InterruptedException {
    Execution fork = benchmark.job().run(launcher, benchmark, peer);
    Cell result = new Cell(benchmark);
    result.add(fork);
    System.err.printf(
        "%s, round %d, %s: %s%n", benchmark.name(), round, peer.name(), result.summary());
    // That the stock JDK starves is a finding. Any other missing figure is a fault.
    boolean stockStarved = peer.runner() == Peer.Runner.STOCK && fork.status().isEmpty();
    if (result.failed() && !stockStarved) {
      faulty = true;
      System.err.println(fork.stdout() + "\n" + fork.stderr());
    }
    return fork;
  }

  private static void skip(String name, String reason) {
    System.err.println("Skipping " + name + ": " + reason + ".");
  }

  private String legend() throws IOException, InterruptedException {
    return """
    Each figure is the median of its rounds (%d), one process a round; ± is half their range.
    A ratio below 1 favours the first peer, except for rates (/s) and Jain's index.
    threads= is schedtrace's peak. A blank means that the work does not apply to that peer.
    Ps or carriers: %d. Platform threads may use every CPU.
    %s%s.
    """
        .formatted(
            options.rounds(),
            options.procs(),
            Host.describe(),
            launcher.goVersion().map(version -> ", " + version).orElse(""));
  }
}
