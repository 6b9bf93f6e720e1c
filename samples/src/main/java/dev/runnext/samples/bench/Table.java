package dev.runnext.samples.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Markdown table: a figure for each peer, then the ratios between them. */
final class Table {
  private record Ratio(Peer subject, Peer rival) {}

  private final List<Peer> peers;
  private final List<Ratio> ratios = new ArrayList<>();

  /** Compares each of the agent's peers with each other peer; failing that, the first peer. */
  Table(List<Peer> peers) {
    this.peers = peers;
    List<Peer> subjects = peers.stream().filter(p -> p.runner() == Peer.Runner.AGENT).toList();
    if (subjects.isEmpty() || subjects.size() == peers.size()) {
      subjects = peers.subList(0, 1);
    }
    for (Peer subject : subjects) {
      for (Peer rival : peers) {
        if (!subjects.contains(rival)) {
          ratios.add(new Ratio(subject, rival));
        }
      }
    }
  }

  String header() {
    List<String> columns = new ArrayList<>(List.of("Work"));
    peers.forEach(peer -> columns.add(peer.name()));
    ratios.forEach(ratio -> columns.add(ratio.subject.name() + " / " + ratio.rival.name()));
    return line(columns) + "\n|" + "---|".repeat(columns.size());
  }

  /** A row for each of the benchmark's figures. A peer that has no cell is left blank. */
  List<String> rows(Benchmark benchmark, Map<Peer, Cell> cells) {
    List<String> rows = new ArrayList<>();
    for (Figure figure : benchmark.figures()) {
      List<String> columns = new ArrayList<>(List.of(figure.title()));
      for (Peer peer : peers) {
        Cell cell = cells.get(peer);
        columns.add(cell == null ? "" : cell.summary(figure));
      }
      for (Ratio ratio : ratios) {
        Cell subject = cells.get(ratio.subject);
        Cell rival = cells.get(ratio.rival);
        columns.add(subject == null || rival == null ? "" : subject.ratioTo(rival, figure));
      }
      rows.add(line(columns));
    }
    return rows;
  }

  private static String line(List<String> columns) {
    return "| " + String.join(" | ", columns) + " |";
  }
}
