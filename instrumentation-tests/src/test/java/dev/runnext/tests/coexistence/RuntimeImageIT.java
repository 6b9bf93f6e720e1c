package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Goroutines;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.OsThreads;
import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.harness.Spinner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the JVM's classes come from: a cut-down image, an archive or a cache. */
class RuntimeImageIT {
  /** As {@code -javaagent} does. A cache holds only for the modules that it was made with. */
  private static final String INSTRUMENT = "--add-modules=java.instrument";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"-Xshare:auto", "-Xshare:off"})
  void withOrWithoutClassDataSharingItWorksAndPrintsNothing(String flag) {
    assertThat(Jvm.agent(AtWork.OPTIONS).flags(flag).finish(AtWork::prove).stdout()).isEmpty();
  }

  @Test
  @Tag("extended")
  void anImageOfJavaBaseAndJavaInstrumentIsEnough() {
    Path image = directory.resolve("image");
    assertSucceeded(
        Jvm.stock()
            .launch(
                "-m", "jdk.jlink/jdk.tools.jlink.internal.Main", INSTRUMENT, "--output=" + image));
    Jvm.agent(AtWork.OPTIONS).javaHome(image).finish(AtWork::prove);
  }

  @Test
  @Tag("extended")
  void classesOfAnApplicationsArchiveArePreempted() throws IOException {
    Path archive = directory.resolve("app.jsa");
    assertRunsAfterTraining(
        "-XX:ArchiveClassesAtExit=" + archive, "-XX:SharedArchiveFile=" + archive, "-Xshare:on");
  }

  @Test
  @Tag("extended")
  void classesOfAnAotCacheArePreempted() throws IOException {
    assumeTrue(Jdk.RELEASE >= 25, "JDK 21 has no AOT cache");
    Path cache = directory.resolve("app.aot");
    assertRunsAfterTraining(
        "-XX:AOTCacheOutput=" + cache, "-XX:AOTCache=" + cache, "-XX:AOTMode=on");
  }

  private void assertRunsAfterTraining(String train, String... use) throws IOException {
    String jar =
        Jars.write(
                directory.resolve("app.jar"),
                Map.of("Main-Class", AtWork.class.getName()),
                Action.class,
                AtWork.class,
                Goroutines.class,
                Goroutines.Numbered.class,
                Hogs.class,
                Machines.class,
                OsThreads.class,
                Spinner.class)
            .toString();
    assertSucceeded(Jvm.stock().launch(INSTRUMENT, train, "-jar", jar, "train"));
    Outcome<?> outcome =
        Jvm.agent(AtWork.OPTIONS).flags(use).launch("-Xlog:class+load", "-jar", jar);
    assertSucceeded(outcome);
    assertThat(outcome.stderr()).isEmpty();
    // A class that has nothing to rewrite shows that the application's classes were in there.
    assertThat(outcome.stdout().lines().filter(line -> line.contains("Goroutines$Numbered ")))
        .anyMatch(line -> line.contains("source: shared objects file"));
  }

  private static void assertSucceeded(Outcome<?> outcome) {
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
  }
}
