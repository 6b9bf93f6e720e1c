package dev.runnext.tests.realinput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.samples.serving.Leash;
import dev.runnext.tests.harness.Jdk;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the applications of the samples with their ordinary threads adopted, and with a trace. */
final class Applications {
  private static final Path SAMPLES = Path.of(System.getProperty("tests.samples"));
  private static final Path JAR = SAMPLES.resolve("applications/target/runnext-applications.jar");

  static final List<String> SPRING_BOOT =
      List.of("-jar", SAMPLES.resolve("spring-boot/target/runnext-spring-boot.jar").toString());
  static final List<String> MAVEN = List.of("@" + JAR.resolveSibling("maven.args"));

  /** A server's run, and what its visitor found. */
  record Served<V>(Outcome<?> server, V result) {}

  private Applications() {}

  static List<String> main(String name, String... arguments) {
    return with(List.of("-cp", JAR.toString(), "dev.runnext.applications." + name), arguments);
  }

  /** Checks that it exits with 0. None of the samples calls exit, so its threads must all end. */
  static Outcome<?> run(List<String> program) {
    Outcome<?> outcome =
        Jvm.agent("adopt=true,gomaxprocs=2,schedtrace=20")
            .nativeAccess()
            .flags(Jdk.QUIET_UNSAFE.toArray(String[]::new))
            .launch(program.toArray(String[]::new));
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    assertThat(outcome.messages()).as("stderr").isEmpty();
    return outcome;
  }

  static <V> Served<V> serve(List<String> server, Leash.Visitor<V> visitor) throws Exception {
    Leash.Visit<Outcome<?>, V> visit = Leash.visit(leash -> run(with(server, leash)), visitor);
    assertThat(visit.result()).as("%s", visit.server()).isPresent();
    return new Served<>(visit.server(), visit.result().get());
  }

  /** How often the Ps had begun a time slice by the end of the trace. */
  static long schedTicks(Outcome<?> outcome) {
    return outcome.schedtrace().getLast().schedTicks().stream().mapToLong(Long::longValue).sum();
  }

  static List<String> with(List<String> words, String... more) {
    return Stream.concat(words.stream(), Stream.of(more)).toList();
  }
}
