package dev.runnext.tests.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The build compiles against JDK 25, so javac cannot tell when a class needs more than 21 has. */
class LinkageIT {
  private static final boolean ON_21 = Runtime.version().feature() == 21;

  /** The classes that only JDK 25 runs. */
  private static final Set<String> OF_JDK_25 = Set.of("dev/runnext/internal/jdk/Jdk25");

  @Test
  void theAgentRefersOnlyToWhatThisJdkHas() throws IOException {
    assertThat(new References(Jvm.AGENT_JAR).missingByClass())
        .containsOnlyKeys(ON_21 ? OF_JDK_25 : Set.of());
  }

  @Test
  void soDoTheApiAndTheSamples() throws IOException {
    Path samples = Path.of(System.getProperty("tests.samples"), "target", "runnext-samples.jar");
    assertThat(new References(samples).missingByClass()).isEmpty();
  }
}
