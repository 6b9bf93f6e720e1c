package dev.runnext.tests.realinput;

import static dev.runnext.tests.realinput.Applications.main;
import static dev.runnext.tests.realinput.Applications.run;
import static dev.runnext.tests.realinput.Applications.schedTicks;
import static dev.runnext.tests.realinput.Applications.serve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.realinput.Applications.Served;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibrariesIT {
  /** Each end has a thread for each of the client's connections. */
  private static final int H2_CONNECTIONS = 64;

  @Test
  void h2ServesHikarisConnectionsOnFewOsThreads() throws Exception {
    // The client fails on a wrong answer.
    Served<Outcome<?>> h2 =
        serve(main("H2Server"), port -> run(main("H2Client", Integer.toString(port), "0", "1")));
    List<Double> figures =
        h2.result()
            .stdout()
            .lines()
            .map(line -> Double.valueOf(line.replaceAll(".*: ", "")))
            .toList();
    assertThat(figures.get(0)).as("OS threads added to the server").isLessThan(H2_CONNECTIONS / 2);
    assertThat(figures.get(1)).as("queries a second").isPositive();
    assertThat(schedTicks(h2.server())).isGreaterThan(H2_CONNECTIONS);
    assertThat(schedTicks(h2.result())).isGreaterThan(H2_CONNECTIONS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "jna"})
  void nativeLibraryWorksFromOrdinaryThreads(String library) {
    Outcome<?> outcome = run(main("NativeLibraries", library));
    // Four threads each add up the numbers to 10,000.
    assertThat(outcome.stdout().strip()).isEqualTo(Long.toString(4 * (10_000L * 10_001 / 2)));
    assertThat(schedTicks(outcome)).isPositive();
  }
}
