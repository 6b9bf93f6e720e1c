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

  /** The JVM writes its own warnings to stdout too. */
  private static final Pattern FIGURE =
      Pattern.compile("^\\d+(\\.\\d+)?([eE][-+]?\\d+)?$", Pattern.MULTILINE);

  private final Benchmark benchmark;
  private final List<Double> figures = new ArrayList<>();
  private int mostThreads;
  private @Nullable String failure;

  Cell(Benchmark benchmark) {
    this.benchmark = benchmark;
  }

  void add(Execution fork) {
    var figure = FIGURE.matcher(fork.stdout());
    if (fork.status().isEmpty()) {
      failure = "starved or hung: no result in " + benchmark.timeout().toSeconds() + " s";
    } else if (!fork.succeeded() || !figure.find()) {
      failure = "failed: exit status " + fork.status().getAsInt();
    } else {
      figures.add(Double.parseDouble(figure.group()));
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
  String summary() {
    if (failure != null) {
      return failure;
    }
    String text = benchmark.unit().format(Statistics.median(figures));
    if (figures.size() > 1) {
      text += " ±" + Math.round(100 * Statistics.spread(figures)) + "%";
    }
    return mostThreads == 0 ? text : text + ", threads=" + mostThreads;
  }

  String ratioTo(Cell other) {
    if (failed() || other.failed()) {
      return "n/a";
    }
    double ratio = Statistics.median(figures) / Statistics.median(other.figures);
    return String.format(Locale.ROOT, ratio < 0.1 ? "%.3f" : "%.2f", ratio);
  }
}
