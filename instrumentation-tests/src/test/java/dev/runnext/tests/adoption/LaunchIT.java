package dev.runnext.tests.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to launch and to end gives the stock JDK's exit code and output. */
class LaunchIT {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** Prints what a main method can see of its thread, then where it runs, and fails. */
  private static final String BODY =
      """
      Thread self = Thread.currentThread();
      System.out.println(self.getName() + self.isDaemon() + self.isVirtual() + self.getState()
          + self.getThreadGroup() + self.getContextClassLoader().getName() + Thread.activeCount());
      java.util.stream.Stream.of(Thread.getAllStackTraces().get(self))
          .limit(3).forEach(frame -> System.out.println(frame.getMethodName()));
      System.out.print(java.nio.file.Files.readString(java.nio.file.Path.of("/proc/thread-self/comm")));
      throw new IllegalStateException("failed");
      """;

  private static final String MODULE = "module app {}";
  private static final String MAINS =
      """
      package app;
      class Classic { public static void main(String[] args) throws Exception { %1$s } }
      class NoArguments { static void main() throws Exception { %1$s } }
      class Instance { void main(String[] args) throws Exception { %1$s } }
      class Inherited extends Instance {}
      interface Interface { static void main(String[] args) throws Exception { %1$s } }
      class Initialiser {
        static { try { fail(); } catch (Exception e) { throw new RuntimeException(e); } }
        static void fail() throws Exception { %1$s }
        public static void main(String[] args) {}
      }
      class Constructor { Constructor() throws Exception { %1$s } void main() {} }
      """
          .formatted(BODY);

  @TempDir static Path directory;

  @BeforeAll
  static void build() throws IOException {
    Files.writeString(
        directory.resolve("Script.java"), "void main() throws Exception {" + BODY + "}");
    Files.writeString(directory.resolve("module-info.java"), MODULE);
    Files.writeString(directory.resolve("Mains.java"), MAINS);
    tool("javac", "-d", path("classes"), path("module-info.java"), path("Mains.java"));
    Files.delete(directory.resolve("module-info.java"));
    tool("jar", "-c", "-f", path("app.jar"), "-e", "app.Classic", "-C", path("classes"), ".");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NoArguments", "Inherited", "Interface", "Initialiser", "Constructor"})
  void everyKindOfMainIsAdopted(String mainClass) {
    assertAdoptedAndAsOnStock("-cp", path("classes"), "app." + mainClass);
  }

  @Test
  void aJarsMainIsAdopted() {
    assertAdoptedAndAsOnStock("-jar", path("app.jar"));
  }

  @Test
  void aModulesMainIsAdopted() {
    assertAdoptedAndAsOnStock("-p", path("app.jar"), "-m", "app");
  }

  @Test
  void aSourceFilesMainIsAdopted() {
    assertAdoptedAndAsOnStock(path("Script.java"));
  }

  @ParameterizedTest
  @EnumSource
  void theJvmEndsAsOnStock(Endings.Ending ending) {
    String[] arguments = {"-cp", CLASS_PATH, Endings.class.getName(), ending.name()};
    Outcome<?> stock = Jvm.stock().launch(arguments);
    assertThat(stock.stderr()).endsWith("hook\n");
    assertThat(Jvm.agent("adopt=true").launch(arguments)).isEqualTo(stock);
  }

  private static void assertAdoptedAndAsOnStock(String... arguments) {
    Outcome<?> stock = Jvm.stock().launch(arguments);
    Outcome<?> actual = Jvm.agent("adopt=true").launch(arguments);
    assertThat(actual.stderr()).contains("IllegalStateException: failed").isEqualTo(stock.stderr());
    assertThat(actual.exitCode()).isEqualTo(stock.exitCode());
    assertThat(actual.stdout()).contains("runnext-m");
    assertThat(actual.stdout().replaceFirst("runnext-m.*", "java")).isEqualTo(stock.stdout());
  }

  private static String path(String name) {
    return directory.resolve(name).toString();
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
