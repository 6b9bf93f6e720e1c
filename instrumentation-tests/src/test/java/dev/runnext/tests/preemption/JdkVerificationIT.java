package dev.runnext.tests.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVM trusts its own classes as they load, so a bad patch would otherwise go unreported. */
class JdkVerificationIT {
  private static final List<String> MODULES =
      List.of("java.base", "java.management", "jdk.jfr", "jdk.unsupported");

  @ParameterizedTest
  @ValueSource(strings = {"adopt=true", "adopt=true,netpoll=jdk"})
  void everyClassOfThePatchedModulesPassesTheVerifier(String options) {
    int linked = Jvm.agent(options).flags("-Xverify:all").call(JdkVerificationIT::linkAll);
    assertThat(linked).isGreaterThan(7_000);
  }

  private static int linkAll() throws IOException {
    int linked = 0;
    for (String name : MODULES) {
      Module module = ModuleLayer.boot().findModule(name).orElseThrow();
      try (ModuleReader reader = ModuleFinder.ofSystem().find(name).orElseThrow().open();
          Stream<String> files = reader.list()) {
        for (String file : files.filter(f -> f.endsWith(".class") && f.contains("/")).toList()) {
          String className = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
          // Reflection links the class, and so verifies it, without initialising it.
          linked += Class.forName(module, className).getDeclaredConstructors() != null ? 1 : 0;
        }
      }
    }
    return linked;
  }
}
