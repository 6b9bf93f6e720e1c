package dev.runnext.tests.realinput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenIT {
  @Test
  void mavenBuildsAJarThatRuns(@TempDir Path output) {
    Outcome<?> build =
        Applications.run(Applications.with(Applications.MAVEN, "-Doutput=" + output));
    assertThat(build.stdout()).contains("BUILD SUCCESS");
    // The first tick is that of the main thread, which soon leaves the scheduler.
    assertThat(Applications.schedTicks(build)).isGreaterThan(1);
    Outcome<?> built =
        Jvm.stock().launch("-cp", output.resolve("tiny.jar").toString(), "tiny.Tiny");
    assertThat(built.stdout()).isEqualToIgnoringNewLines("Built by Maven");
  }
}
