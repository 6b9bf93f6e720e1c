package dev.runnext.samples.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** The benchmark's command line. */
record Options(List<Benchmark> benchmarks, List<Peer> peers, int rounds, int procs) {
  private static final int DEFAULT_ROUNDS = 3;
  private static final int DEFAULT_PROCS = 2;

  /** Throws {@link IllegalArgumentException}, with a message for the user, on a bad argument. */
  static Options parse(String... args) {
    List<String> filters = new ArrayList<>();
    List<Peer> peers = Peer.DEFAULT;
    int rounds = DEFAULT_ROUNDS;
    int procs = DEFAULT_PROCS;
    Iterator<String> words =
        Arrays.stream(args).flatMap(arg -> Arrays.stream(arg.split("=", 2))).iterator();
    while (words.hasNext()) {
      String word = words.next();
      switch (word) {
        case "--rounds" -> rounds = positive(word, value(word, words));
        case "--procs" -> procs = positive(word, value(word, words));
        case "--peers" ->
            peers = Arrays.stream(value(word, words).split(",", -1)).map(Options::peer).toList();
        default -> filters.add(filter(word));
      }
    }
    List<Benchmark> benchmarks =
        Benchmark.ALL.stream()
            .filter(b -> filters.isEmpty() || filters.stream().anyMatch(b.name()::contains))
            .toList();
    return new Options(benchmarks, peers, rounds, procs);
  }

  static String usage() {
    StringBuilder text =
        new StringBuilder(
            """
            Usage: ./demo bench [FILTER...] [OPTION...]
              FILTER       run only the workloads whose names contain it
              --peers A,B  the peers to run; ratios compare the agent's with the others (default: all)
              --rounds N   processes for each workload and peer (default: %d)
              --procs N    Ps or carriers (default: %d)
              --list       name the selected workloads, and run nothing
            """
                .formatted(DEFAULT_ROUNDS, DEFAULT_PROCS));
    text.append("Workloads:\n");
    Benchmark.ALL.forEach(b -> text.append("  %-18s %s\n".formatted(b.name(), b.title())));
    text.append("Peers:\n");
    Peer.ALL.forEach(peer -> text.append("  %-18s %s\n".formatted(peer.name(), peer.summary())));
    return text.toString();
  }

  private static String value(String option, Iterator<String> words) {
    if (!words.hasNext()) {
      throw new IllegalArgumentException(option + " needs a value.");
    }
    return words.next();
  }

  private static int positive(String option, String value) {
    if (!value.matches("[1-9]\\d{0,3}")) {
      throw new IllegalArgumentException(
          option + " takes a number from 1 to 9999, not '" + value + "'.");
    }
    return Integer.parseInt(value);
  }

  private static Peer peer(String name) {
    return Peer.ALL.stream()
        .filter(peer -> peer.name().equals(name))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("No peer is named '" + name + "'."));
  }

  private static String filter(String word) {
    if (word.startsWith("-") || Benchmark.ALL.stream().noneMatch(b -> b.name().contains(word))) {
      throw new IllegalArgumentException("No option or workload matches '" + word + "'.");
    }
    return word;
  }
}
