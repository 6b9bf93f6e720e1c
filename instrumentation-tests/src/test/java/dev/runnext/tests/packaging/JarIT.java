package dev.runnext.tests.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.OsThreads;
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
  void theJarCarriesItsLicenceAndThatOfWhatItBundles() throws IOException {
    try (JarFile jar = new JarFile(Jvm.AGENT_JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .contains("META-INF/LICENSE", "META-INF/NOTICE", "dev/runnext/agent/trace/d3/LICENSE");
    }
  }

  @Test
  void theJarNeedsNothingBesideItAndWorksUnderAnyName(@TempDir Path directory) throws IOException {
    Path folder = Files.createDirectory(directory.resolve("a folder 100% #1"));
    Path copy = Files.copy(Jvm.AGENT_JAR, folder.resolve("a renamed+copy.jar"));
    Jvm.stock().flags("-javaagent:" + copy + "=" + AtWork.OPTIONS).finish(AtWork::prove);
    Outcome<?> outcome = Jvm.stock().launch("-jar", copy.toString(), "--version");
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    assertThat(outcome.stdout()).startsWith("runnext ");
    assertThat(outcome.stderr()).isEmpty();
  }

  @Test
  void attachingTwiceIsHarmless() {
    Jvm.agent(AtWork.OPTIONS).flags("-javaagent:" + Jvm.AGENT_JAR).finish(AtWork::prove);
  }

  @Test
  void aSecondAgentsOptionsAreIgnoredWithOneLine() {
    Outcome<Boolean> outcome =
        Jvm.agent(AtWork.OPTIONS)
            .flags("-javaagent:" + Jvm.AGENT_JAR + "=shedtrace=5")
            .attempt(OsThreads::isAdopted);
    assertThat(outcome.value()).isTrue();
    assertThat(outcome.messages()).singleElement().asString().contains("attached twice");
  }
}
