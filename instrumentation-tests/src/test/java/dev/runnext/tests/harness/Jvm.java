package dev.runnext.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Forks a JVM, in an empty working directory of its own and always with a time-out. */
public final class Jvm {
  public static final Path AGENT_JAR = Path.of(System.getProperty("tests.agentJar"));

  /** Options for every test, as system properties so that a test's own options override them. */
  private static final List<String> DEFAULT_OPTIONS = List.of("adopt=false");

  /** More flags for every JVM with the agent, such as those of a chaos run. */
  private static final String EXTRA_FLAGS = System.getProperty("tests.flags", "").strip();

  private static final Duration TIME_OUT = Duration.ofSeconds(Long.getLong("tests.timeOut", 60));

  private final List<String> flags = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private final Set<String> unread = new HashSet<>();
  private Path javaHome = Path.of(System.getProperty("java.home"));
  private List<String> wrapper = List.of();
  private Duration limit = TIME_OUT;
  private boolean traced;

  private Jvm() {}

  public static Jvm stock() {
    return new Jvm();
  }

  public static Jvm agent(String options) {
    Jvm jvm = new Jvm().flags("-javaagent:" + AGENT_JAR + (options.isEmpty() ? "" : "=" + options));
    DEFAULT_OPTIONS.forEach(option -> jvm.flags("-Drunnext." + option));
    if (!EXTRA_FLAGS.isEmpty()) {
      jvm.flags(EXTRA_FLAGS.split(" +"));
    }
    // A test of the scheduler chooses its Ps.
    if (options.contains("gomaxprocs=") || !EXTRA_FLAGS.isEmpty()) {
      jvm.flags("-D" + Child.AUDIT + "=true");
    }
    jvm.traced = options.contains("schedtrace=");
    return jvm;
  }

  public Jvm flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Puts a flag ahead of the agent's. */
  public Jvm firstFlag(String flag) {
    flags.addFirst(flag);
    return this;
  }

  /** Takes a flag's name, such as UseG1GC. It replaces the collector that a chaos run chose. */
  public Jvm collector(String name) {
    flags.removeIf(flag -> flag.matches("-XX:\\+Use\\w+GC"));
    return flags("-XX:+" + name);
  }

  /** For a program that is meant to run this long. The time-out begins then. */
  public Jvm taking(Duration planned) {
    limit = TIME_OUT.plus(planned);
    return this;
  }

  /** Has the shell run a command first, such as a ulimit or a redirection by exec. */
  public Jvm after(String shellCommand) {
    wrapper = List.of("sh", "-c", shellCommand + "; exec \"$@\"", "sh");
    return this;
  }

  public Jvm nativeAccess() {
    return flags("--enable-native-access=ALL-UNNAMED");
  }

  public Jvm env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Jvm javaHome(Path home) {
    javaHome = home;
    return this;
  }

  /** Makes stdout a pipe that nobody reads. Stdin is always a pipe that nobody writes. */
  public Jvm unreadStdout() {
    unread.add(Child.STDOUT);
    return this;
  }

  public Jvm unreadStderr() {
    unread.add(Child.STDERR);
    return this;
  }

  /** Returns the program's value, having checked its exit as {@link #succeed} does. */
  public <T> T call(Program<T> program) {
    return succeed(program).value();
  }

  /** For a program that finishes only if the promise holds. */
  public Outcome<?> finish(Action action) {
    return succeed(action.asProgram());
  }

  /** Checks for exit code 0, and for nothing on stderr but a trace that the options asked for. */
  public <T> Outcome<T> succeed(Program<T> program) {
    Outcome<T> outcome = attempt(program);
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    assertThat(traced ? outcome.messages() : outcome.stderr().lines().toList())
        .as("stderr")
        .isEmpty();
    return outcome;
  }

  /** Checks that the program has the same value and output on the stock JDK, and returns it. */
  public <T> T callAsOnStock(Program<T> program) {
    Jvm stock = stock();
    flags.stream().filter(flag -> !flag.startsWith("-javaagent:")).forEach(stock::flags);
    stock.wrapper = wrapper;
    Outcome<T> expected = stock.succeed(program);
    Outcome<T> actual = succeed(program);
    assertThat(actual.value()).isEqualTo(expected.value());
    assertThat(actual.stdout()).isEqualTo(expected.stdout());
    return actual.value();
  }

  /** Checks nothing but the time-out. */
  public <T> Outcome<T> attempt(Program<T> program) {
    return fork(program, "-cp", System.getProperty("java.class.path"), Child.class.getName());
  }

  /** Runs {@code java} with the given arguments in place of a program. */
  public Outcome<?> launch(String... arguments) {
    return fork(null, arguments);
  }

  private <T> Outcome<T> fork(Program<T> program, String... arguments) {
    try {
      Path directory = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "jvm");
      Child.write(directory.resolve(Child.PROGRAM), program);
      Process process = start(directory, arguments);
      try {
        if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
          String threads = Jcmd.describeThreads(process.pid(), directory.resolve("threads"));
          throw new AssertionError(
              "timed out; see " + directory + "\n" + collect(directory, -1) + "\n" + threads);
        }
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      Outcome<T> outcome = collect(directory, process.exitValue());
      if (outcome.exitCode() == 0) {
        delete(directory);
      }
      return outcome;
    } catch (IOException | InterruptedException | ClassNotFoundException e) {
      throw new AssertionError("cannot run the JVM", e);
    }
  }

  private Process start(Path directory, String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(javaHome.resolve("bin/java").toString());
    builder.command().addAll(0, wrapper);
    // Two JVMs that start together can each find the other's lock on a file, and say so on stdout.
    builder.command().add("-Xlog:perf+memops=off");
    builder.command().addAll(flags);
    builder.command().addAll(List.of(arguments));
    builder
        .environment()
        .keySet()
        .removeAll(
            Set.of(
                "GOMAXPROCS", "GODEBUG", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().putAll(environment);
    return builder
        .directory(directory.toFile())
        .redirectOutput(redirect(directory, Child.STDOUT))
        .redirectError(redirect(directory, Child.STDERR))
        .start();
  }

  private Redirect redirect(Path directory, String stream) throws IOException {
    Path file = Files.createFile(directory.resolve(stream));
    return unread.contains(stream) ? Redirect.PIPE : Redirect.appendTo(file.toFile());
  }

  @SuppressWarnings("unchecked") // The child wrote what a Program<T> returned.
  private static <T> Outcome<T> collect(Path directory, int exitCode)
      throws IOException, ClassNotFoundException {
    Path value = directory.resolve(Child.VALUE);
    return new Outcome<>(
        exitCode,
        Files.readString(directory.resolve(Child.STDOUT)),
        Files.readString(directory.resolve(Child.STDERR)),
        exitCode == 0 && Files.exists(value) ? (T) Child.read(value) : null);
  }

  private static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    }
  }
}
