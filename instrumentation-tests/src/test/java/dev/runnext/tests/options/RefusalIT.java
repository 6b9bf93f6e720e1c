package dev.runnext.tests.options;

import static dev.runnext.tests.harness.Goroutines.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.OsThreads;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalIT {
  @ParameterizedTest
  @CsvSource({
    "shedtrace=500, schedtrace",
    "gomaxprocs=0, 1024",
    "gomaxprocs=1025, 1024",
    "schedtrace=soon, duration",
    "netpoll=kqueue, jdk"
  })
  void aBadOptionIsRefusedWithItsFix(String option, String fix) {
    assertRefused(Jvm.agent(option), option, fix);
  }

  @Test
  @Tag("calm")
  void aBadPropertyOrVariableIsRefusedByName() {
    assertRefused(Jvm.agent("").flags("-Drunnext.gomaxproc=2"), "runnext.gomaxproc", "gomaxprocs");
    assertRefused(Jvm.agent("").env("GOMAXPROCS", "many"), "GOMAXPROCS", "many");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = Jdk.OLD_HOME, matches = ".+")
  void anUnsupportedJdkIsRefused() {
    Jvm jvm = Jvm.agent("").javaHome(Path.of(System.getenv(Jdk.OLD_HOME)));
    assertRefused(jvm, "JDK 17", "JDK 21", "JDK 25");
  }

  @Test
  @EnabledOnJre(value = JRE.JAVA_21, disabledReason = "JDK 25 has no security manager")
  void aSecurityManagerIsRefused() {
    Outcome<?> outcome = Jvm.agent("").flags("-Djava.security.manager").launch("-version");
    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.messages())
        .last()
        .asString()
        .startsWith("runnext: ")
        .contains("security manager");
  }

  @ParameterizedTest
  @CsvSource({
    "sun/nio/ch/Poller, stopPoll",
    "java/lang/VirtualThread, UNPARKED",
    "java/lang/VirtualThread, parkOnCarrierThread"
  })
  @EnabledOnOs(OS.LINUX)
  void aJdkThatLacksAHookIsRefused(String type, String method, @TempDir Path patch)
      throws IOException {
    assertRefused(agentOnJdkWithout(type, method, patch), method, "enabled=false");
  }

  @Test
  void aClassThatLoadsLaterAndLacksAHookIsLeftAloneAndNamed(@TempDir Path patch)
      throws IOException {
    Outcome<String> outcome =
        agentOnJdkWithout("jdk/internal/vm/VMSupport", "serializeAgentPropertiesToByteArray", patch)
            .attempt(() -> {
              Class<?> loaded = Class.forName("jdk.internal.vm.VMSupport");
              await(() -> !OsThreads.names().contains("runnext-notice"));
              return loaded.getSimpleName();
            });
    assertThat(outcome.value()).isEqualTo("VMSupport");
    assertThat(outcome.messages())
        .singleElement()
        .asString()
        .contains("serializeAgentProperties", "stays as it is");
  }

  private static Jvm agentOnJdkWithout(String type, String method, Path patch) throws IOException {
    Path file = patch.resolve(type + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, withMethodRenamed(type, method));
    return Jvm.agent("").flags("--patch-module=java.base=" + patch);
  }

  /** The new name has the same length, so the constant pool stays valid. */
  private static byte[] withMethodRenamed(String type, String method) throws IOException {
    try (InputStream in = Object.class.getModule().getResourceAsStream(type + ".class")) {
      String constant = "\1\0" + (char) method.length();
      return new String(in.readAllBytes(), ISO_8859_1)
          .replace(constant + method, constant + "_" + method.substring(1))
          .getBytes(ISO_8859_1);
    }
  }

  private static void assertRefused(Jvm jvm, String... mentioned) {
    Outcome<?> outcome = jvm.launch("-jar", Jvm.AGENT_JAR.toString(), "--version");
    assertThat(outcome.exitCode()).as("%s", outcome).isOne();
    assertThat(outcome.stdout()).as("the application must not start").isEmpty();
    assertThat(outcome.stderr()).startsWith("runnext: ").contains(mentioned);
    assertThat(outcome.messages()).hasSizeBetween(1, 2);
  }
}
