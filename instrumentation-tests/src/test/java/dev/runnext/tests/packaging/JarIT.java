package dev.runnext.tests.packaging;

import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Machines;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarIT {
  @Test
  void helpListsEveryOption() {
    Outcome<?> outcome = Jvm.stock().launch("-jar", Jvm.AGENT_JAR.toString(), "--help");
    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.stderr()).isEmpty();
    assertThat(outcome.stdout())
        .contains(
            "enabled",
            "gomaxprocs",
            "maxthreads",
            "schedtrace",
            "scheddetail",
            "netpoll",
            "include",
            "exclude");
  }

  @Test
  void everyClassIsInTheProjectsOwnNamespace() throws IOException {
    try (JarFile jar = new JarFile(Jvm.AGENT_JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("java/lang/RunnextHooks.class")
          .allMatch(name -> name.startsWith("dev/runnext/") || name.contains("/Runnext"));
      assertThat(jar.getManifest().getMainAttributes().getValue("Class-Path")).isNull();
    }
  }

  @Test
  void theJarNeedsNothingBesideItAndWorksUnderAnyName(@TempDir Path directory) throws IOException {
    Path copy = Files.copy(Jvm.AGENT_JAR, directory.resolve("a renamed+copy.jar"));
    Outcome<?> outcome =
        Jvm.stock().launch("-javaagent:" + copy, "-jar", copy.toString(), "--version");
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    assertThat(outcome.stdout()).startsWith("runnext ");
    assertThat(outcome.stderr()).isEmpty();
  }

  @Test
  void attachingTwiceIsHarmless() {
    String carrier =
        Jvm.agent("")
            .flags("-javaagent:" + Jvm.AGENT_JAR)
            .call(() -> onGoroutine(Machines::current));
    assertThat(carrier).startsWith(Machines.PREFIX);
  }
}
