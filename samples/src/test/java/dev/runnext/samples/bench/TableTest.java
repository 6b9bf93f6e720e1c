package dev.runnext.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void headerComparesTheFirstPeerWithEachOther() {
    assertThat(Table.header(List.of("a", "b", "c")))
        .isEqualTo("| Work | a | b | c | a / b | a / c |\n|---|---|---|---|---|---|");
  }

  @Test
  void rowShowsMediansSpreadsAndRatios() {
    Cell first = cell("park", printed("440.0"), printed("360.0"), printed("400.0"));
    List<Cell> cells = List.of(first, cell("park", printed("800")), cell("park", printed("4e+04")));
    assertThat(Table.row("Park", cells))
        .isEqualTo("| Park | 400 ns ±10% | 800 ns | 40.00 µs | 0.50 | 0.010 |");
  }

  @Test
  void oneTimeOutHidesTheOtherRoundsAndTheRatio() {
    Cell starved = cell("fairness", printed("0.5"), new Execution(OptionalInt.empty(), "", ""));
    assertThat(Table.row("Fair", List.of(cell("fairness", printed("0.98")), starved)))
        .isEqualTo("| Fair | 0.980 | starved or hung: no result in 12 s | n/a |");
  }

  @Test
  void forkThatCrashesOrPrintsNoFigureHasFailed() {
    assertThat(cell("park", new Execution(OptionalInt.of(3), "1.0", "")).summary())
        .isEqualTo("failed: exit status 3");
    assertThat(cell("park", printed("NaN")).failed()).isTrue();
  }

  @Test
  void figureIsFoundAmongTheJvmsWarnings() {
    assertThat(cell("native", printed("[0.1s][warning] 12\n1.004E10")).summary())
        .isEqualTo("10,040.0 ms");
  }

  @Test
  void cellShowsTheMostThreadsInAnySchedtraceLine() {
    String trace =
        """
        SCHED 0ms: gomaxprocs=2 idleprocs=0 threads=5 spinningthreads=0 idlethreads=70
        SCHED 100ms: gomaxprocs=2 idleprocs=0 threads=11 spinningthreads=0 idlethreads=0
        other threads=99
        SCHED 200ms: gomaxprocs=2 idleprocs=0 threads=6 spinningthreads=0 idlethreads=0
        """;
    assertThat(cell("fairness", new Execution(OptionalInt.of(0), "1.0", trace)).summary())
        .isEqualTo("1.000, threads=11");
  }

  private static Execution printed(String stdout) {
    return new Execution(OptionalInt.of(0), stdout, "");
  }

  private static Cell cell(String benchmark, Execution... forks) {
    Cell cell = new Cell(Benchmark.named(benchmark));
    List.of(forks).forEach(cell::add);
    return cell;
  }
}
