package dev.runnext.tests.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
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
      StackTraceElement[] stack = Thread.getAllStackTraces().get(self);
      for (int depth : new int[] {0, 1, 2, stack.length - 1}) {
        System.out.println(stack[depth].getMethodName());
      }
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

  private record Pair(Outcome<?> stock, Outcome<?> agent) {
    static Pair launch(String... arguments) {
      CompletableFuture<Outcome<?>> stock =
          CompletableFuture.supplyAsync(() -> Jvm.stock().launch(arguments));
      Outcome<?> agent = Jvm.agent("adopt=true").launch(arguments);
      return new Pair(stock.join(), agent);
    }
  }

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
    // On JDK 21, a main method that is not public, static and with arguments is a preview feature.
    assertAdoptedAndAsOnStock("--enable-preview", "-cp", path("classes"), "app." + mainClass);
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
    assertAdoptedAndAsOnStock(
        "--enable-preview", "--source", "" + Jdk.RELEASE, path("Script.java"));
  }

  @ParameterizedTest
  @EnumSource
  void theJvmEndsAsOnStock(Endings.Ending ending) {
    String[] arguments = {"-cp", CLASS_PATH, Endings.class.getName(), ending.name()};
    Pair pair = Pair.launch(arguments);
    assertThat(pair.stock.stderr()).endsWith("hook\n");
    assertThat(pair.agent).isEqualTo(pair.stock);
  }

  private static void assertAdoptedAndAsOnStock(String... arguments) {
    Pair pair = Pair.launch(arguments);
    Outcome<?> stock = pair.stock;
    Outcome<?> actual = pair.agent;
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
