package dev.runnext.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class OptionsTest {
  @Test
  void everythingRunsThreeTimesOnTwoProcessorsByDefault() {
    assertThat(Options.parse()).isEqualTo(new Options(Benchmark.ALL, Peer.DEFAULT, 3, 2));
  }

  @Test
  void filtersSelectWorkloadsAndPeersKeepTheirOrder() {
    Options options =
        Options.parse("socket-", "--peers", "go,agent", "park", "--rounds=5", "--procs", "4");
    assertThat(options.benchmarks())
        .extracting(Benchmark::name)
        .containsExactly("socket-1", "socket-500", "park", "park-deep", "socket-9000");
    assertThat(options.peers()).extracting(Peer::name).containsExactly("go", "agent");
    assertThat(options.rounds()).isEqualTo(5);
    assertThat(options.procs()).isEqualTo(4);
  }

  @Test
  void badArgumentIsNamed() {
    assertRefused("'sokcet'", "sokcet");
    assertRefused("'--round'", "--round", "1");
    assertRefused("'rust'", "--peers", "go,rust");
    assertRefused("'0'", "--rounds", "0");
    assertRefused("--procs needs a value", "--procs");
  }

  private static void assertRefused(String message, String... args) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.parse(args))
        .withMessageContaining(message);
  }
}
