package dev.runnext.samples.bench;

import dev.runnext.samples.bench.workloads.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rounds of one workload on one peer. One failed round spoils them all. */
final class Cell {
  private static final Pattern THREADS =
      Pattern.compile("^SCHED .*? threads=(\\d+)", Pattern.MULTILINE);

  /** The JVM writes its own warnings to stdout too. Java and Go spell infinity differently. */
  private static final Pattern FIGURE =
      Pattern.compile("^(\\d+(\\.\\d+)?([eE][-+]?\\d+)?|Infinity|\\+Inf)$", Pattern.MULTILINE);

  private final Benchmark benchmark;
  private final List<List<Double>> rounds = new ArrayList<>();
  private int mostThreads;
  private @Nullable String failure;

  Cell(Benchmark benchmark) {
    this.benchmark = benchmark;
  }

  void add(Execution fork) {
    List<Double> figures =
        FIGURE.matcher(fork.stdout()).results().map(line -> parse(line.group())).toList();
    if (fork.status().isEmpty()) {
      failure = "starved or hung: no result in " + benchmark.timeout().toSeconds() + " s";
    } else if (!fork.succeeded() || figures.size() != benchmark.figures().size()) {
      failure = "failed: exit status " + fork.status().getAsInt();
    } else {
      rounds.add(figures);
      THREADS
          .matcher(fork.stderr())
          .results()
          .forEach(line -> mostThreads = Math.max(mostThreads, Integer.parseInt(line.group(1))));
    }
  }

  boolean failed() {
    return failure != null;
  }

  /** The median, its spread if there were several rounds, and the peak of any schedtrace. */
  String summary(Figure figure) {
    if (failure != null) {
      return failure;
    }
    if (starved(figure)) {
      return "starved";
    }
    List<Double> values = values(figure);
    String text = figure.unit().format(Statistics.median(values));
    if (values.size() > 1) {
      text += " ±" + Math.round(100 * Statistics.spread(values)) + "%";
    }
    return mostThreads == 0 ? text : text + ", threads=" + mostThreads;
  }

  /** Every figure, on one line. */
  String summary() {
    return String.join("; ", benchmark.figures().stream().map(this::summary).toList());
  }

  String ratioTo(Cell other, Figure figure) {
    if (failed() || other.failed() || starved(figure) || other.starved(figure)) {
      return "n/a";
    }
    double ratio = Statistics.median(values(figure)) / Statistics.median(other.values(figure));
    return String.format(Locale.ROOT, ratio < 0.1 ? "%.3f" : "%.2f", ratio);
  }

  private boolean starved(Figure figure) {
    return values(figure).contains(Double.POSITIVE_INFINITY);
  }

  private List<Double> values(Figure figure) {
    int index = benchmark.figures().indexOf(figure);
    return rounds.stream().map(round -> round.get(index)).toList();
  }

  private static double parse(String figure) {
    return figure.contains("Inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(figure);
  }
}
