package dev.runnext.samples.bench;

import java.util.ArrayList;
import java.util.List;

/**
 * The Markdown table: a figure for each peer, then the first peer's ratio to each of the others.
 */
final class Table {
  private Table() {}

  static String header(List<String> peers) {
    List<String> columns = new ArrayList<>(List.of("Work"));
    columns.addAll(peers);
    peers.stream().skip(1).forEach(other -> columns.add(peers.getFirst() + " / " + other));
    return line(columns) + "\n|" + "---|".repeat(columns.size());
  }

  static String row(String title, List<Cell> cells) {
    List<String> columns = new ArrayList<>(List.of(title));
    cells.forEach(cell -> columns.add(cell.summary()));
    cells.stream().skip(1).forEach(other -> columns.add(cells.getFirst().ratioTo(other)));
    return line(columns);
  }

  private static String line(List<String> columns) {
    return "| " + String.join(" | ", columns) + " |";
  }
}
