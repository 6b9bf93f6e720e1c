package dev.runnext.samples.bench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  @Test
  void percentileIsTheValueAtItsRank() {
    double[] descending = IntStream.range(0, 200).mapToDouble(i -> 200 - i).toArray();
    assertThat(Statistics.percentile(descending, 99)).isEqualTo(198);
    assertThat(Statistics.percentile(new double[] {3, 7}, 99)).isEqualTo(7);
  }

  @Test
  void medianIgnoresOrderAndOutliers() {
    assertThat(Statistics.median(List.of(900.0, 1.0, 2.0))).isEqualTo(2);
  }

  @Test
  void medianOfAnEvenCountLiesBetweenTheMiddleTwo() {
    assertThat(Statistics.median(List.of(4.0, 1.0, 2.0, 50.0))).isEqualTo(3);
  }

  @Test
  void spreadIsHalfTheRangeOverTheMedian() {
    assertThat(Statistics.spread(List.of(130.0, 90.0, 100.0))).isEqualTo(0.2);
    assertThat(Statistics.spread(List.of(0.0, 0.0))).isZero();
  }

  @Test
  void jainIndexIsTheFractionThatSharesEqually() {
    assertThat(Statistics.jainIndex(7, 7, 7, 7)).isEqualTo(1);
    assertThat(Statistics.jainIndex(7, 0, 0, 0)).isEqualTo(0.25);
    assertThat(Statistics.jainIndex(0, 0)).isZero();
  }

  @Test
  void jainIndexWeighsUnequalShares() {
    assertThat(Statistics.jainIndex(1, 3)).isEqualTo(0.8);
  }
}
