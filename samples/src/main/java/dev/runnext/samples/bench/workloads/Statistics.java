package dev.runnext.samples.bench.workloads;

import java.util.Arrays;
import java.util.List;

/** Summaries of one or more measurements. */
public final class Statistics {
  private Statistics() {}

  public static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** The least value that {@code percent} of the values do not exceed. */
  public static double percentile(double[] values, int percent) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return sorted[Math.ceilDiv(sorted.length * percent, 100) - 1];
  }

  /** Half the range, as a fraction of the median. */
  public static double spread(List<Double> values) {
    var summary = values.stream().mapToDouble(Double::doubleValue).summaryStatistics();
    double range = summary.getMax() - summary.getMin();
    return range == 0 ? 0 : range / 2 / median(values);
  }

  /**
   * Jain's fairness index: 1 for equal shares, 1/n when one has everything, 0 when none has any.
   */
  public static double jainIndex(double... shares) {
    double sum = Arrays.stream(shares).sum();
    double squares = Arrays.stream(shares).map(share -> share * share).sum();
    return squares == 0 ? 0 : sum * sum / (shares.length * squares);
  }
}
