package dev.runnext.tests.coexistence;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other projects' published tests of code that uses threads, but for those that sleep longest. */
@Tag("extended")
class BorrowedSuitesIT {
  enum Suite {
    COMMONS_LANG("commons-lang3", ".*\\.(concurrent\\.\\w+|ThreadUtils)Test"),
    COMMONS_POOL(
        "commons-pool2",
        ".*\\.(Test(AbandonedObject|Base|Eviction|Linked|SoftReference|Synchronized).*"
            + "|TestGenericObjectPool.+|.*Pool407Test|PoolTest)");

    final String jar;
    final String classes;

    Suite(String jar, String classes) {
      this.jar = jar;
      this.classes = classes;
    }

    Outcome<?> run(Jvm jvm) {
      String classPath =
          Stream.of(
                  "junit-platform-console-standalone", "easymock", "hamcrest", jar, jar + "-tests")
              .map(name -> Jars.other(name).toString())
              .collect(joining(File.pathSeparator));
      return jvm.launch(
          "-cp",
          // EasyMock takes Byte Buddy and Objenesis from ours.
          classPath + File.pathSeparator + System.getProperty("java.class.path"),
          "org.junit.platform.console.ConsoleLauncher",
          "execute",
          "--scan-classpath=" + Jars.other(jar + "-tests"),
          "--include-classname=" + classes,
          "--details=testfeed",
          "--disable-ansi-colors");
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyTestEndsAsOnTheStockJdk(Suite suite) {
    List<String> stock = results(suite.run(Jvm.stock()));
    Outcome<?> agent = suite.run(Jvm.agent("adopt=true,schedtrace=200"));
    assertThat(stock).filteredOn(line -> line.endsWith("SUCCESSFUL")).hasSizeGreaterThan(50);
    assertThat(results(agent)).containsExactlyInAnyOrderElementsOf(stock);
    // The suites start no virtual threads, so whatever the scheduler ran was adopted.
    assertThat(agent.schedtrace().getLast().schedTicks()).anyMatch(ticks -> ticks > 0);
  }

  private static List<String> results(Outcome<?> outcome) {
    return outcome
        .stdout()
        .lines()
        .filter(line -> line.matches(".* :: (SUCCESSFUL|FAILED|ABORTED|SKIPPED)"))
        .toList();
  }
}
