package dev.runnext.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void headerComparesEachOfTheAgentsPeersWithEachOtherPeer() {
    assertThat(new Table(peers("go,agent,adopted")).header())
        .isEqualTo(
            "| Work | go | agent | adopted | agent / go | adopted / go |\n|---|---|---|---|---|---|");
  }

  @Test
  void headerWithoutTheAgentComparesTheFirstPeer() {
    assertThat(new Table(peers("go,virtual")).header()).contains("| virtual | go / virtual |\n");
  }

  @Test
  void eachFigureHasItsRowAndAnAbsentPeerIsBlank() {
    assertThat(
            rows(
                "hogs-timer",
                cell("hogs-timer", printed("2.0E6\n4.0E6\n500")),
                cell("hogs-timer", printed("+Inf\n8.0E6\n1000"))))
        .containsExactly(
            "| 2 ms timer beside 64 hogs: p99 | 2.0 ms | starved |  | n/a |  |",
            "| 2 ms timer beside 64 hogs: p99 in seconds 2 and 3 | 4.0 ms | 8.0 ms |  | 0.50 |  |",
            "| 2 ms timer beside 64 hogs: their laps | 500/s | 1,000/s |  | 0.50 |  |");
  }

  @Test
  void rowShowsMediansSpreadsAndRatios() {
    Cell first = cell("park", printed("440.0"), printed("360.0"), printed("400.0"));
    assertThat(rows("park", first, cell("park", printed("800")), cell("park", printed("4e+04"))))
        .singleElement()
        .asString()
        .endsWith(" | 400 ns ±10% | 800 ns | 40.00 µs | 0.50 | 0.010 |");
  }

  @Test
  void oneTimeOutHidesTheOtherRoundsAndTheRatio() {
    Cell starved = cell("fairness", printed("0.5"), new Execution(OptionalInt.empty(), "", ""));
    assertThat(rows("fairness", cell("fairness", printed("0.98")), starved))
        .singleElement()
        .asString()
        .endsWith(" | 0.980 | starved or hung: no result in 12 s |  | n/a |  |");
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

  private static List<Peer> peers(String names) {
    return Options.parse("--peers", names).peers();
  }

  private static List<String> rows(String benchmark, Cell... cells) {
    List<Peer> peers = peers("agent,virtual,go");
    Map<Peer, Cell> byPeer = new HashMap<>();
    for (int i = 0; i < cells.length; i++) {
      byPeer.put(peers.get(i), cells[i]);
    }
    return new Table(peers).rows(Benchmark.named(benchmark), byPeer);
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
